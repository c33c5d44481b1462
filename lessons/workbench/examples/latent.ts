import { geyser, hormone, leukaemia, nile } from '#data/classics.ts';
import type { Example } from '#site/workbench/sheet.ts';
import { dump } from './dump.ts';

const group = 'Hidden and missing values';

export const latent: Record<string, Example> = {
  geyser: {
    group,
    title: 'A geyser: a mixture',
    about:
      'A hundred waits between eruptions of Old Faithful (Azzalini and Bowman 1990). Each is short or long, and the model is not told which.',
    model: `model {
  for (i in 1:length(wait)) {
    wait[i] ~ dnorm(mu[long[i] + 1], tau)
    long[i] ~ dbern(p)
  }
  p ~ dbeta(1, 1)
  # The bounds keep the two kinds apart.
  mu[1] ~ dnorm(60, 1 / 15^2) T(, 68)
  mu[2] ~ dnorm(75, 1 / 15^2) T(68, )
  tau ~ dgamma(1, 30)
  sigma <- 1 / sqrt(tau)
}`,
    data: dump({ wait: geyser }),
    settings: { monitor: 'mu, p, sigma' },
  },
  nile: {
    group,
    title: 'The Nile: a change point',
    about:
      'The river’s yearly flow at Aswan from 1871 to 1970 (Cobb 1978). Its level dropped at some time, and that time is a discrete unknown.',
    model: `model {
  for (t in 1:n) {
    flow[t] ~ dnorm(level[1 + (t > k)], tau)
  }
  k ~ dcat(rep(1, n - 1))
  for (j in 1:2) {
    level[j] ~ dnorm(1000, 1 / 300^2)
  }
  tau ~ dgamma(1, 10000)
  last.high.year <- 1870 + k
  fall <- level[1] - level[2]
}`,
    data: dump({ n: nile.length, flow: nile }),
    settings: { monitor: 'last.high.year, level, fall' },
  },
  leukaemia: {
    group,
    title: 'Leukaemia: censored survival',
    about:
      'Weeks of remission in a trial of 6-mercaptopurine (Gehan 1965). Twelve patients were still well when last seen, so their times are missing but known to be longer.',
    model: `model {
  for (i in 1:length(weeks)) {
    weeks[i] ~ dweib(shape, lambda[i])
    log(lambda[i]) <- a + b * treated[i]
    # 1 if weeks[i] is more than followed[i]
    censored[i] ~ dinterval(weeks[i], followed[i])
  }
  a ~ dnorm(0, 1 / 5^2)
  b ~ dnorm(0, 1 / 2^2)
  shape ~ dgamma(2, 1)
  hazard.ratio <- exp(b)
}`,
    data: dump({
      weeks: leukaemia.weeks.map((weeks, i) => (leukaemia.censored[i] ? Number.NaN : weeks)),
      followed: leukaemia.weeks,
      censored: leukaemia.censored,
      treated: leukaemia.treated,
    }),
    settings: { monitor: 'a, b, shape, hazard.ratio' },
  },
  hormone: {
    group,
    title: 'A hormone: forecasting',
    about:
      'Luteinising hormone at ten-minute intervals (Diggle 1990), as an autoregression. Six missing values at the end make a forecast for the next hour.',
    model: `model {
  for (t in 2:length(y)) {
    y[t] ~ dnorm(m[t], 1 / sigma^2)
    m[t] <- mu + rho * (y[t - 1] - mu)
  }
  mu ~ dnorm(2, 1)
  rho ~ dunif(-1, 1)
  sigma ~ dexp(1)
}`,
    data: dump({ y: [...hormone, ...Array<number>(6).fill(Number.NaN)] }),
    settings: { monitor: 'mu, rho, sigma, y[49:54]' },
  },
};
