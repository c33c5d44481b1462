# Records R's loo package on simulated draws: Rscript tests/reference/record-loo.R
set.seed(2017)
y <- c(-0.9, -0.3, 0.1, 0.4, 0.8, 6)
draws <- 150
chains <- 2

# Autocorrelated draws of the mean of y, with a row for each draw and a column for each chain.
means <- replicate(chains, mean(y) + as.numeric(arima.sim(list(ar = 0.6), draws, sd = 0.33)))

record <- function(log_density) {
  log_lik <- round(sapply(y, function(value) log_density(value - means), simplify = "array"), 7)
  efficiency <- apply(exp(log_lik), 3, posterior::ess_basic) / (draws * chains)
  loo <- suppressWarnings(loo::loo(log_lik, r_eff = efficiency))
  waic <- suppressWarnings(loo::waic(log_lik))
  list(fit = loo, json = list(
    chains = lapply(seq_len(chains), function(chain) as.numeric(log_lik[, chain, ])),
    loo = loo$estimates[1:2, ], waic = waic$estimates[1:2, ],
    pointwise = loo$pointwise[, "elpd_loo"], paretoK = loo$diagnostics$pareto_k
  ))
}

normal <- record(function(residual) dnorm(residual, sd = 0.7, log = TRUE))
student <- record(function(residual) dt(residual, 3, log = TRUE))
comparison <- loo::loo_compare(normal$fit, student$fit)
jsonlite::write_json(list(
  source = paste("loo", packageVersion("loo")), observations = length(y),
  normal = normal$json, student = student$json,
  normalLessStudent = unname(comparison["model1", c("elpd_diff", "se_diff")])
), "tests/reference/loo.json", digits = 12, auto_unbox = TRUE)
