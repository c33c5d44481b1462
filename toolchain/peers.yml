# What `npm run bench` compares the product with. CmdStan brings its own compiler and make.
channels: [conda-forge, nodefaults]
dependencies:
  - cmdstan=2.39
  - numpy=2.5
