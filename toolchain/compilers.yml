# Builds the core: to WebAssembly with Emscripten, and natively with Clang for the tests.
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - clangxx=21.1
  - compiler-rt=21.1
  - eigen=5.0.1
  - libboost-headers=1.91
  - gtest=1.17
  - cmake=4.4
  - ninja=1.13
