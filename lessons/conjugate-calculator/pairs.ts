import { core, type Functions, type Law } from '#workbook';
import type { InputName, Inputs } from './controls.ts';
import { categories, meanAndVariance, oneUnknown, type Results } from './results.ts';

/** A family of priors, and the inputs that set one. */
export interface Family {
  name: string;
  inputs: InputName[];
}

export interface Pair {
  family: Family;
  name: string;
  /** What the unknown is, and what an observation is. */
  story: string;
  inputs: InputName[];
  solve(values: Inputs): Results;
}

type OneFamily = Family & { law(values: Inputs): Law };
type Sample = 'outcomes' | 'counts' | 'amounts' | 'readings';

const beta: OneFamily = {
  name: 'Beta',
  inputs: ['a', 'b'],
  law: ({ a, b }) => ({ kind: 'beta', a, b }),
};
const gamma: OneFamily = {
  name: 'Gamma',
  inputs: ['shape', 'second', 'convention'],
  law: ({ shape, second, convention }) =>
    convention === 'scale'
      ? core.gammaWithScale(shape, second)
      : { kind: 'gamma', shape, rate: second },
};
const normal: OneFamily = {
  name: 'Normal',
  inputs: ['mean', 'sd'],
  law: ({ mean, sd }) => ({ kind: 'normal', mean, sd }),
};
const inverseGamma: OneFamily = {
  name: 'Inverse gamma',
  inputs: ['shape', 'scale'],
  law: ({ shape, scale }) => ({ kind: 'inverseGamma', shape, scale }),
};
const pareto: OneFamily = {
  name: 'Pareto',
  inputs: ['shape', 'minimum'],
  law: ({ shape, minimum }) => ({ kind: 'pareto', shape, minimum }),
};
const joint: Family = { name: 'Normal–inverse gamma', inputs: ['mean', 'count', 'shape', 'scale'] };
const dirichlet: Family = { name: 'Dirichlet', inputs: ['concentration'] };

interface Simple extends Pick<Pair, 'name' | 'story'> {
  data: Sample;
  known?: InputName;
  likelihood(values: Inputs): Parameters<Functions['update']>[1];
}

function simple(
  family: OneFamily,
  unknown: string,
  { data, known, likelihood, ...words }: Simple,
): Pair {
  return {
    family,
    ...words,
    inputs: known ? [known, data] : [data],
    solve: (values) => oneUnknown(unknown, family.law(values), likelihood(values), values[data]),
  };
}

const [chance, rate] = ['Chance of success θ', 'Rate θ'];

export const pairs = {
  bernoulli: simple(beta, chance, {
    name: 'Bernoulli',
    story: 'Each outcome is 1 with chance θ, and otherwise 0.',
    data: 'outcomes',
    likelihood: () => ({ kind: 'bernoulli' }),
  }),
  binomial: simple(beta, chance, {
    name: 'Binomial',
    story: 'Each count is the number of successes in m trials.',
    data: 'counts',
    known: 'trials',
    likelihood: ({ trials }) => ({ kind: 'binomial', trials }),
  }),
  geometric: simple(beta, chance, {
    name: 'Geometric',
    story: 'Each count is the number of failures before the first success.',
    data: 'counts',
    likelihood: () => ({ kind: 'geometric' }),
  }),
  negativeBinomial: simple(beta, chance, {
    name: 'Negative binomial',
    story: 'Each count is the number of failures before success number r.',
    data: 'counts',
    known: 'size',
    likelihood: ({ size }) => ({ kind: 'negativeBinomial', size }),
  }),
  poisson: simple(gamma, rate, {
    name: 'Poisson',
    story: 'Each count is the number of events in a stretch of length t, at θ per unit.',
    data: 'counts',
    known: 'exposure',
    likelihood: ({ exposure }) => ({ kind: 'poisson', exposure }),
  }),
  exponential: simple(gamma, rate, {
    name: 'Exponential',
    story: 'Each amount is a waiting time with rate θ, and so with mean 1/θ.',
    data: 'amounts',
    likelihood: () => ({ kind: 'exponential' }),
  }),
  gamma: simple(gamma, rate, {
    name: 'Gamma, known shape',
    story: 'Each amount is gamma with known shape s and rate θ.',
    data: 'amounts',
    known: 'knownShape',
    likelihood: ({ knownShape }) => ({ kind: 'gamma', shape: knownShape }),
  }),
  squareRoot: simple(gamma, rate, {
    name: 'Square-root law',
    story: 'The square root of each amount is exponential with rate θ.',
    data: 'amounts',
    likelihood: () => ({ kind: 'squareRoot' }),
  }),
  normal: simple(normal, 'Mean θ', {
    name: 'Normal, known sd',
    story: 'Each reading is normal with mean θ and known sd σ.',
    data: 'readings',
    known: 'knownSd',
    likelihood: ({ knownSd }) => ({ kind: 'normal', sd: knownSd }),
  }),
  logNormal: simple(normal, 'Mean of the logarithm θ', {
    name: 'Lognormal, known sd',
    story: 'The logarithm of each amount is normal with mean θ and known sd σ.',
    data: 'amounts',
    known: 'knownSd',
    likelihood: ({ knownSd }) => ({ kind: 'logNormal', sdLog: knownSd }),
  }),
  normalBoth: {
    family: joint,
    name: 'Normal, both unknown',
    story: 'Each reading is normal, with its mean and its variance unknown.',
    inputs: ['readings'],
    solve: (values) => meanAndVariance(values, values.readings, 'readings'),
  },
  logNormalBoth: {
    family: joint,
    name: 'Lognormal, both unknown',
    story: 'The logarithm of each amount is normal, with its mean and its variance unknown.',
    inputs: ['amounts'],
    solve: (values) => meanAndVariance(values, values.amounts, 'logarithms'),
  },
  variance: simple(inverseGamma, 'Variance θ', {
    name: 'Normal, known mean',
    story: 'Each reading is normal with known mean μ and variance θ.',
    data: 'readings',
    known: 'knownMean',
    likelihood: ({ knownMean }) => ({ kind: 'normalVariance', mean: knownMean }),
  }),
  multinomial: {
    family: dirichlet,
    name: 'Multinomial',
    story: 'Each observation falls in one category, and the unknowns are the categories’ shares.',
    inputs: ['tallies'],
    solve: ({ concentration, tallies }) => categories(concentration, tallies),
  },
  uniform: simple(pareto, 'Upper limit θ', {
    name: 'Uniform',
    story: 'Each amount is uniform between 0 and θ.',
    data: 'amounts',
    likelihood: () => ({ kind: 'uniform' }),
  }),
} satisfies Record<string, Pair>;

export type PairName = keyof typeof pairs;
