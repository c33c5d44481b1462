# Records R's log densities and log tail probabilities for every univariate family.
# From the project's root: Rscript tests/reference/distributions.R

# A family is its log density, its log tail and its quantile function. Those that R lacks are
# monotone functions of one that it has, or sums over their masses.
builtin <- function(name, ...) list(
  d = function(x) get(paste0("d", name))(x, ..., log = TRUE),
  p = function(x, lower) get(paste0("p", name))(x, ..., lower.tail = lower, log.p = TRUE),
  q = function(p, lower) get(paste0("q", name))(p, ..., lower.tail = lower))

transformed <- function(base, to, from, log_slope, rising = TRUE) list(
  d = function(x) base$d(from(x)) + log_slope(x),
  p = function(x, lower) base$p(from(x), lower == rising),
  q = function(p, lower) to(base$q(p, lower == rising)))

stretched <- function(base, location, scale) transformed(
  base, function(z) location + scale * z, function(x) (x - location) / scale, function(x) -log(scale))

powered <- function(base, power) transformed(
  base, function(z) z^power, function(x) x^(1 / power),
  function(x) (1 / power - 1) * log(x) - log(abs(power)), power > 0)

exponentiated <- function(base) transformed(base, exp, log, function(x) -log(x))

log_sum <- function(logs) if (length(logs) == 0) -Inf else max(logs) + log(sum(exp(logs - max(logs))))

tabulated <- function(values, logs) {
  logs <- logs - log_sum(logs)
  list(
    d = function(x) logs[values == x],
    p = function(x, lower) log_sum(logs[(values <= x) == lower]),
    q = function(p, lower) if (lower) values[cumsum(exp(logs)) >= p][1] else
      rev(values)[cumsum(exp(rev(logs))) >= p][1])
}

beta_prime <- function(a, b, scale) stretched(builtin("f", 2 * a, 2 * b), 0, scale * a / b)

families <- list(
  normal = function(mean, sd) builtin("norm", mean, sd),
  studentT = function(df, location, scale) stretched(builtin("t", df), location, scale),
  logistic = function(location, scale) builtin("logis", location, scale),
  doubleExponential = function(location, scale) stretched(list(
    d = function(z) dexp(abs(z), log = TRUE) - log(2),
    p = function(z, lower) if ((z < 0) == lower) -abs(z) - log(2) else log1p(-exp(-abs(z)) / 2),
    q = function(p, lower) log(2 * p) * if (lower) 1 else -1), location, scale),
  uniform = function(lower, upper) builtin("unif", lower, upper),
  gamma = function(shape, rate) builtin("gamma", shape, rate),
  inverseGamma = function(shape, scale) powered(builtin("gamma", shape, scale), -1),
  exponential = function(rate) builtin("exp", rate),
  chiSquare = function(df) builtin("chisq", df),
  generalisedGamma = function(shape, rate, power)
    stretched(powered(builtin("gamma", shape), 1 / power), 0, 1 / rate),
  beta = function(a, b) builtin("beta", a, b),
  betaPrime = beta_prime,
  fisherF = function(numeratorDf, denominatorDf) builtin("f", numeratorDf, denominatorDf),
  weibull = function(shape, rate) builtin("weibull", shape, rate^(-1 / shape)),
  pareto = function(shape, minimum) stretched(exponentiated(builtin("exp", shape)), 0, minimum),
  lomax = function(shape, scale) beta_prime(1, shape, scale),
  squareRoot = function(rate) powered(builtin("exp", rate), 2),
  squareRootMarginal = function(shape, rate) powered(beta_prime(1, shape, rate), 2),
  logNormal = function(meanLog, sdLog) builtin("lnorm", meanLog, sdLog),
  logT = function(df, location, scale) exponentiated(stretched(builtin("t", df), location, scale)),
  noncentralChiSquare = function(df, noncentrality) builtin("chisq", df, noncentrality),
  noncentralT = function(df, location, scale) stretched(builtin("t", df, location / scale), 0, scale),
  hypergeometric = function(marked, unmarked, drawn, odds) {
    k <- max(0, drawn - unmarked):min(marked, drawn)
    tabulated(k, dhyper(k, marked, unmarked, drawn, log = TRUE) + k * log(odds))
  },
  bernoulli = function(p) builtin("binom", 1, p),
  binomial = function(trials, p) builtin("binom", trials, p),
  poisson = function(rate) builtin("pois", rate),
  geometric = function(p) builtin("geom", p),
  negativeBinomial = function(size, p) builtin("nbinom", size, p),
  betaBinomial = function(trials, a, b) {
    k <- 0:trials
    tabulated(k, lchoose(trials, k) + lbeta(a + k, b + trials - k))
  },
  betaNegativeBinomial = function(size, a, b) {
    k <- 0:2e6
    tabulated(k, lbeta(a + size, b + k) - lbeta(size, k + 1) - log(size + k))
  })

# Points are at quantiles out to 1e-12 in both tails, and at `far`, where a tail underflows.
record <- function(kind, ..., far = NULL, tails = c(1e-12, 0.02)) {
  law <- families[[kind]](...)
  label <- paste0(names(formals(families[[kind]])), "=", c(...), collapse = ",")
  points <- c(sapply(c(tails, 0.4), law$q, TRUE), sapply(rev(tails), law$q, FALSE))
  sapply(unique(c(points, far)), function(x) {
    values <- c(x, law$d(x), law$p(x, TRUE), law$p(x, FALSE))
    paste(c(kind, label, sub("Inf", "Infinity", sprintf("%.17g", values))), collapse = "\t")
  })
}

writeLines(c(
  record("normal", 2, 3, far = c(-200, 3000)),
  record("studentT", 5, -1, 2, far = 1e80), record("studentT", 0.7, 0, 1),
  record("studentT", 1e7, 0, 1, far = -60),
  record("logistic", 1, 0.5, far = -900),
  record("doubleExponential", -2, 3, far = 5000),
  record("uniform", -1, 4, tails = 0.02),
  record("gamma", 7.3, 7.25, far = c(1e-60, 400)), record("gamma", 0.3, 0.25),
  record("gamma", 1e9, 1e7), record("gamma", 0.01, 0.01, tails = 0.02),
  record("inverseGamma", 5, 2, far = 0.001), record("inverseGamma", 0.5, 0.1),
  record("exponential", 2.5, far = 1000),
  record("chiSquare", 3),
  record("generalisedGamma", 2.5, 0.7, 1.8),
  record("beta", 2, 11, far = 1e-200), record("beta", 0.5, 0.8, tails = c(1e-4, 0.02)),
  record("beta", 3e6, 7e6), record("beta", 900, 400, far = c(0.1, 0.99)),
  record("betaPrime", 2.5, 6, 3, far = 1e70), record("betaPrime", 0.6, 1.5, 1),
  record("fisherF", 5, 12),
  record("weibull", 1.7, 0.4, far = 200), record("weibull", 0.6, 2),
  record("pareto", 5.5, 2, tails = c(1e-4, 0.02), far = 1e90),
  record("lomax", 6, 2),
  record("squareRoot", 2.5, far = 1e6),
  record("squareRootMarginal", 16.4, 6.7), record("squareRootMarginal", 1, 1),
  record("logNormal", 1, 0.6, far = 1e20),
  record("logT", 12, 2, 0.5),
  # R's non-central laws are accurate to about 1e-12 absolutely, so their far tails are left out.
  record("noncentralChiSquare", 4, 7, tails = 0.02), record("noncentralChiSquare", 1, 60, tails = 0.02),
  record("noncentralT", 7, 3, 2, tails = 0.02), record("noncentralT", 1.5, -2, 1, tails = 0.02),
  record("hypergeometric", 12, 9, 14, 2.5), record("hypergeometric", 4000, 3000, 2500, 0.6, far = 5),
  record("bernoulli", 0.3),
  record("binomial", 12, 0.8), record("binomial", 1e5, 0.3, far = 20000),
  record("poisson", 2.5, far = 400), record("poisson", 1e8),
  record("geometric", 0.2, far = 9000),
  record("negativeBinomial", 7.3, 0.88, far = 800), record("negativeBinomial", 0.3, 0.002),
  record("betaBinomial", 20, 2.5, 4), record("betaBinomial", 5000, 30, 70),
  record("betaBinomial", 2000, 0.4, 0.6),
  record("betaNegativeBinomial", 3, 9, 4), record("betaNegativeBinomial", 40, 15, 300)
), "tests/reference/distributions.tsv")
