# Records R's diagnostics for a set of awkward chains, in diagnostics.json.
# Run from the project's root: Rscript tests/reference/diagnostics.R
suppressMessages(library(posterior))
set.seed(1)

autoregressive <- function(n, chains, rho) {
  sapply(seq_len(chains), function(i) as.numeric(arima.sim(list(ar = rho), n)))
}
shifted <- function(x, by) sweep(x, 2, by, "+")
with_rejections <- function(x, rate) {
  apply(x, 2, function(chain) chain[cummax(seq_along(chain) * (runif(length(chain)) > rate)) + 1])
}

cases <- list(
  "independent draws" = matrix(rnorm(800), 200),
  "an odd length" = autoregressive(201, 3, 0.6),
  "one chain" = autoregressive(333, 1, 0.5),
  "antithetic chains" = autoregressive(200, 2, -0.8),
  "tied counts" = matrix(rpois(604, 3), 151),
  "repeats, as in Metropolis" = with_rejections(matrix(rnorm(1204), 301), 0.8)[1:250, ],
  "heavy tails" = matrix(rcauchy(600), 300),
  "chains that differ in spread" = sweep(matrix(rnorm(600), 200), 2, c(1, 1, 4), "*"),
  "slow mixing" = autoregressive(700, 2, 0.99),
  "long chains that never meet" = shifted(autoregressive(2200, 2, 0.3), c(0, 5)),
  "one stuck chain" = cbind(matrix(rnorm(600), 200), 0.3),
  "two values" = matrix(rbinom(400, 1, 0.3), 200),
  "the shortest chains" = matrix(rnorm(14), 7),
  "chains too short to sum a pair of lags" = matrix(rnorm(40), 10),
  "a large offset" = 1e6 + autoregressive(100, 2, 0.4)
)

record <- function(x) {
  x <- round(x, 3)
  quantiles <- unname(quantile(x, c(0.025, 0.5, 0.975)))
  errors <- unname(mcse_quantile(x, c(0.025, 0.5, 0.975)))
  list(
    chains = t(x),
    summary = list(
      mean = mean(x), sd = stats::sd(x),
      lower = quantiles[1], median = quantiles[2], upper = quantiles[3],
      mcseMean = mcse_mean(x), mcseSd = mcse_sd(x),
      mcseLower = errors[1], mcseMedian = errors[2], mcseUpper = errors[3],
      essMean = ess_mean(x), essBulk = ess_bulk(x), essTail = ess_tail(x), rhat = rhat(x)
    ),
    autocorrelation = drop(acf(x[, 1], lag.max = 80, plot = FALSE)$acf)
  )
}

jsonlite::write_json(
  list(posterior = format(packageVersion("posterior")), cases = suppressWarnings(lapply(cases, record))),
  "tests/reference/diagnostics.json",
  auto_unbox = TRUE, digits = I(13), na = "null"
)
