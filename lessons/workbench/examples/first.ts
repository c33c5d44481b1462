import { newcomb } from '#data/classics.ts';
import { pumps } from '#data/pumps.ts';
import type { Example } from '#site/workbench/sheet.ts';
import { dump } from './dump.ts';

const group = 'First models';

export const first: Record<string, Example> = {
  coin: {
    group,
    title: 'A coin',
    about:
      'Fourteen heads in twenty tosses, made up for the purpose. Is the coin biased, and how many heads will the next ten tosses give?',
    model: `model {
  theta ~ dbeta(2, 2)          # prior
  heads ~ dbin(theta, tosses)  # likelihood

  # The mean of a 0 or 1 is a probability.
  favours.heads <- theta > 0.5
  next.ten ~ dbin(theta, 10)
}`,
    data: dump({ heads: 14, tosses: 20 }),
  },
  eagles: {
    group,
    title: 'Eagle counts',
    about:
      'A week of daily eagle counts, from the lesson on eagles. The prior’s scale of 4 becomes a rate of 1/4 here.',
    model: `model {
  lambda ~ dgamma(0.3, 1 / 4)
  for (day in 1:length(y)) {
    y[day] ~ dpois(lambda)
  }
  tomorrow ~ dpois(lambda)
}`,
    data: dump({ y: [0, 1, 2, 0, 1, 0, 3] }),
  },
  newcomb: {
    group,
    title: 'The speed of light',
    about:
      'Newcomb’s 66 timings of 1882 (Stigler 1977) under a normal model. Look at the predictions, then try dt(mu, tau, 3) in place of dnorm(mu, tau) and compare.',
    model: `model {
  for (i in 1:length(y)) {
    y[i] ~ dnorm(mu, tau)
  }
  mu ~ dnorm(0, 1.0E-4)
  tau ~ dgamma(0.01, 0.01)
  sigma <- 1 / sqrt(tau)
}`,
    data: dump({ y: newcomb }),
  },
  pumps: {
    group,
    title: 'Pump failures',
    about:
      'Failures of ten pumps over t thousand hours (Gaver and O’Muircheartaigh 1987). The engine finds the full conditionals that the lesson derives by hand.',
    model: `model {
  for (i in 1:N) {
    y[i] ~ dpois(theta[i] * t[i])
    theta[i] ~ dgamma(0.7, r)
  }
  # The lesson's beta is a scale. Its inverse
  # gamma prior is a gamma prior on the rate r.
  r ~ dgamma(0.1, 1)
  beta <- 1 / r
}`,
    data: dump({ N: pumps.failures.length, y: pumps.failures, t: pumps.times }),
  },
};
