import { choice, list, number, slider, type Values } from '#workbook';

const positive = { min: 0.1, max: 50, log: true, limits: [0.001, 1e6] } as const;
const anywhere = { min: -5, max: 5, step: 0.1, limits: [-1e9, 1e9] } as const;

/** Every input of every pair. A pair shows only those that it names. */
export const inputs = {
  a: slider({ label: 'Prior a', value: 3, ...positive }),
  b: slider({ label: 'Prior b', value: 3, ...positive }),
  mean: slider({ label: 'Prior mean', value: 0, ...anywhere }),
  sd: slider({ label: 'Prior sd', value: 1, ...positive }),
  count: slider({ label: 'Prior count κ', value: 1, ...positive }),
  shape: slider({ label: 'Prior shape', value: 3, ...positive }),
  second: slider({ label: 'Prior rate', value: 2, ...positive }),
  convention: choice({
    label: 'The gamma prior is given by its',
    value: 'rate',
    options: { rate: 'Rate', scale: 'Scale' },
  }),
  scale: slider({ label: 'Prior scale', value: 2, ...positive }),
  minimum: slider({ label: 'Prior minimum', value: 1.5, ...positive }),
  concentration: list({
    label: 'Prior concentrations',
    value: [2, 2, 2],
    support: 'positive',
    minRows: 2,
    maxRows: 12,
  }),
  trials: number({ label: 'Trials per count, m', value: 10, min: 1, max: 1e6, whole: true }),
  size: number({ label: 'Successes awaited, r', value: 3, min: 0.01, max: 1e6 }),
  exposure: number({ label: 'Exposure per count, t', value: 1, min: 1e-6, max: 1e9 }),
  knownShape: number({ label: 'Known shape s', value: 2, min: 0.01, max: 1e6 }),
  knownSd: number({ label: 'Known sd σ', value: 1, min: 1e-6, max: 1e9 }),
  knownMean: number({ label: 'Known mean μ', value: 1, min: -1e9, max: 1e9 }),
  outcomes: list({ label: 'Outcomes', value: [1, 1, 0, 1, 1, 1, 0, 1, 1, 1], support: 'binary' }),
  counts: list({ label: 'Counts', value: [2, 4, 1, 3, 5], support: 'count' }),
  amounts: list({ label: 'Amounts', value: [0.8, 2.4, 1.3, 0.5, 3.1, 1.7], support: 'positive' }),
  readings: list({ label: 'Readings', value: [1.9, 0.4, 2.6, -0.3, 1.5, 2.2] }),
  tallies: list({
    label: 'Count in each category',
    value: [12, 5, 2],
    support: 'count',
    minRows: 2,
    maxRows: 12,
  }),
};

export type Inputs = Values<typeof inputs>;
export type InputName = keyof Inputs;
