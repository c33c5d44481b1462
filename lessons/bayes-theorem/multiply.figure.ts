import {
  bars,
  chart,
  core,
  figure,
  midpoints,
  type Numbers,
  type Panel,
  type Role,
  slider,
  stats,
} from '#workbook';

const patients = { min: 0, max: 30, whole: true, limits: [0, 300] } as const;
const shape = { value: 3, min: 0.5, max: 30, log: true };

export default figure({
  controls: {
    candidates: slider({ label: 'Candidate values', value: 10, min: 2, max: 100, whole: true }),
    cured: slider({ label: 'Patients cured', value: 7, ...patients }),
    uncured: slider({ label: 'Patients not cured', value: 2, ...patients }),
    a: slider({ label: 'Beta prior: a', ...shape }),
    b: slider({ label: 'Beta prior: b', ...shape }),
  },
  view({ candidates, cured, uncured, a, b }) {
    const x = midpoints(0, 1, candidates);
    const likelihood = x.map((p) =>
      core.density({ kind: 'binomial', trials: cured + uncured, p }, cured),
    );
    const weights = x.map((theta) => core.density({ kind: 'beta', a, b }, theta));
    const { prior, joint, posterior, evidence } = core.bayesRule(weights, likelihood);
    const step = (title: string, y: Numbers, role: Role): Panel =>
      chart({
        title,
        description: `${title}, with a bar for each candidate value of θ.`,
        width: 'half',
        height: 'short',
        x: { label: 'Chance of a cure θ', min: 0, max: 1 },
        y: { label: 'Probability' },
        layers: [bars({ x, y }, { role })],
      });
    return [
      step('1. Prior', prior, 'prior'),
      step('2. Likelihood', likelihood, 'likelihood'),
      step('3. Their product', joint, 'muted'),
      step('4. Rescaled: the posterior', posterior, 'posterior'),
      stats(['Sum of the products: the evidence m(y)', evidence, 'muted']),
    ];
  },
});
