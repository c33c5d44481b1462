/** From now on, `globalThis.memories` lists the memory of each module that starts on this thread. */
export function watchMemories() {
  const { instantiate } = WebAssembly;
  globalThis.memories = [];
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    const exports = Object.values((made.instance ?? made).exports);
    globalThis.memories.push(exports.find((one) => one instanceof WebAssembly.Memory));
    return made;
  };
}
