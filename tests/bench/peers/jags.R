# Rscript jags.R JOB.json DRAWS.bin: runs one chain and prints its CPU times as JSON.
suppressMessages(library(rjags))
paths <- commandArgs(trailingOnly = TRUE)
job <- jsonlite::fromJSON(paths[1])
if (job$glm) load.module("glm", quiet = TRUE)
inits <- c(job$inits, list(.RNG.name = "base::Mersenne-Twister", .RNG.seed = job$seed))
cpu <- function(work) sum(system.time(work)[1:2])

compile <- cpu(model <- suppressWarnings(
  jags.model(job$model, job$data, inits, n.adapt = 0, quiet = TRUE)
))
seconds <- cpu({
  # adapt() makes no iteration where no sampler adapts.
  adapt(model, job$warmup, end.adaptation = TRUE, progress.bar = "none")
  if (model$iter() < job$warmup) update(model, job$warmup - model$iter(), progress.bar = "none")
  draws <- jags.samples(model, job$monitor, job$draws, progress.bar = "none")
})

names <- unlist(lapply(names(draws), function(name) {
  extents <- head(dim(draws[[name]]), -2)
  if (prod(extents) == 1) return(name)
  sprintf("%s[%s]", name, apply(expand.grid(lapply(extents, seq_len)), 1, paste, collapse = ","))
}))
writeBin(unlist(lapply(draws, \(x) t(matrix(x, ncol = job$draws))), use.names = FALSE), paths[2])
cat(jsonlite::toJSON(list(names = names, compile = compile, seconds = seconds), auto_unbox = TRUE))
