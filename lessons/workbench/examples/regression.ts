import { beetles } from '#data/beetles.ts';
import { cars, growth } from '#data/classics.ts';
import type { Example } from '#site/workbench/sheet.ts';
import { dump } from './dump.ts';

const group = 'Regression and hierarchies';

export const regression: Record<string, Example> = {
  cars: {
    group,
    title: 'Stopping distances',
    about:
      'A straight line through the stopping distances of 50 cars (Ezekiel 1930). Physics suggests a term in the square of the speed: add one and compare.',
    model: `model {
  for (i in 1:length(distance)) {
    distance[i] ~ dnorm(mu[i], 1 / sigma^2)
    mu[i] <- a + b * (speed[i] - mean(speed))
  }
  a ~ dnorm(40, 1 / 30^2)
  b ~ dnorm(0, 1 / 5^2)
  sigma ~ dexp(1 / 20)
}`,
    data: dump(cars),
  },
  beetles: {
    group,
    title: 'Beetle mortality',
    about:
      'Beetles killed at eight doses of a poison (Bliss 1935), under the lessons’ generalised logistic curve. Force each sampler in turn, and see what NUTS gains.',
    model: `model {
  for (i in 1:length(w)) {
    y[i] ~ dbin(p[i], n[i])
    p[i] <- ilogit((w[i] - mu) / sigma)^m1
  }
  mu ~ dnorm(2, 1 / 10^2)
  tau ~ dgamma(2.000004, 1 / 1000)
  m1 ~ dgamma(0.25, 1 / 4)
  sigma <- 1 / sqrt(tau)
}`,
    data: dump({ w: beetles.doses, y: beetles.killed, n: beetles.exposed }),
  },
  schools: {
    group,
    title: 'Eight schools',
    about:
      'The effects of coaching in eight schools, with their standard errors (Rubin 1981). Each estimate is pulled towards the others.',
    model: `model {
  for (j in 1:J) {
    y[j] ~ dnorm(theta[j], 1 / se[j]^2)
    theta[j] <- mu + tau * z[j]
    z[j] ~ dnorm(0, 1)
  }
  mu ~ dnorm(0, 1 / 10^2)
  tau ~ dnorm(0, 1 / 10^2) T(0, )
}`,
    data: dump({ J: 8, y: [28, 8, -3, 7, -1, 1, 18, 12], se: [15, 10, 16, 11, 9, 11, 10, 18] }),
    settings: { monitor: 'mu, tau, theta' },
  },
  growth: {
    group,
    title: 'Growth curves',
    about:
      'A distance in the skull of eleven girls at four ages (Potthoff and Roy 1964). Each girl has her own line, drawn from a population of lines.',
    model: `model {
  for (i in 1:girls) {
    for (j in 1:visits) {
      y[i, j] ~ dnorm(m[i, j], tau)
      m[i, j] <- a[i] + b[i] * (age[j] - 11)
    }
    a[i] ~ dnorm(mu.a, tau.a)
    b[i] ~ dnorm(mu.b, tau.b)
  }
  mu.a ~ dnorm(20, 0.01)
  mu.b ~ dnorm(0, 1)
  tau.a ~ dgamma(1, 2)
  tau.b ~ dgamma(1, 0.05)
  tau ~ dgamma(1, 0.5)
}`,
    data: dump({ girls: growth.length, visits: 4, age: [8, 10, 12, 14], y: growth }),
  },
};
