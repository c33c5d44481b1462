/** Keeps the last few results, since an animation or a drag asks for the same one in every frame. */
export function cached<Inputs extends unknown[], Result>(
  make: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  let kept: [key: string, result: Result][] = [];
  return (...inputs) => {
    const key = JSON.stringify(inputs);
    const entry = kept.find(([other]) => other === key) ?? [key, make(...inputs)];
    kept = [entry, ...kept.filter((other) => other !== entry)].slice(0, 4);
    return entry[1];
  };
}
