channels: [conda-forge, nodefaults]
dependencies:
  - actionlint=1.7
  - clang-tools=22.1
  # Holds the compiler's own headers, which clang-tidy needs.
  - clang-22=22.1
