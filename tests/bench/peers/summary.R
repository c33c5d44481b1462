# Rscript summary.R DRAWS.bin DRAWS CHAINS PARAMETERS: prints the CPU seconds of posterior's summary.
arguments <- commandArgs(trailingOnly = TRUE)
extents <- as.integer(arguments[-1])
draws <- posterior::as_draws_array(array(readBin(arguments[1], "double", prod(extents)), extents))
invisible(posterior::summarise_draws(draws[1:100, , ]))
cat(sum(system.time(posterior::summarise_draws(draws))[1:2]))
