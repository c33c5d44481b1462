# conda-forge's Emscripten 4.0.9 pins Binaryen 117, which lacks a flag (--no-stack-ir) that an
# optimised link passes. A newer Binaryen can only live in an environment of its own.
channels: [conda-forge, nodefaults]
dependencies:
  - binaryen=121
