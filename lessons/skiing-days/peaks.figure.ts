import {
  chart,
  core,
  figure,
  format,
  line,
  points,
  type RegressionFit,
  series,
  table,
} from '#workbook';
import { controls, daysAxis, dots, type Model, polynomial, yearAxis, yearsOver } from './model.ts';

/** Where MacKay's iteration ends from α = β = 1, unless it runs off the chart's end. */
function climb(model: Model, largestRatio: number): RegressionFit {
  let fit = core.fitRegression(model, [], { alpha: 1, beta: 1 });
  for (let step = 0; step < 30; step++) {
    const { alpha, beta } = fit.reestimated;
    if (!(alpha / beta < largestRatio)) break;
    const before = fit.logEvidence;
    fit = core.fitRegression(model, [], fit.reestimated);
    if (Math.abs(fit.logEvidence - before) < 1e-9) break;
  }
  return fit;
}

export default figure({
  controls: {
    degree: controls.degree,
    origin: { ...controls.origin, value: 0 },
    winters: controls.winters,
  },
  presets: {
    'Raw years': { degree: 1, origin: 0 },
    'As the problem sets it': { degree: 1, origin: 1900 },
    Constant: { degree: 0, origin: 1900 },
    Cubic: { degree: 3, origin: 1900 },
  },
  view({ degree, origin, winters }) {
    const model = polynomial(winters, degree, origin);
    const years = yearsOver(winters);
    const { curve, peaks } = core.evidenceProfile(model);
    const climbed = climb(model, curve.x.at(-1) ?? 0);
    const name = (i: number): string => (i === 0 ? 'Highest peak' : `Peak ${i + 1}`);
    return [
      chart({
        title: 'The log evidence, with the best β',
        description:
          'The log evidence against the ratio of α to β, with every local maximum marked.',
        width: 'half',
        x: { label: 'Ratio λ = α/β', log: true },
        y: { label: 'Log evidence' },
        layers: [
          line(curve, { role: 'likelihood', dash: 'solid' }),
          points(
            { x: [climbed.precisions.alpha / climbed.precisions.beta], y: [climbed.logEvidence] },
            { role: 'exact', label: 'End of a climb from α = β = 1', size: 9, hollow: true },
          ),
          ...peaks.map(({ precisions: { alpha, beta }, logEvidence }, i) =>
            points(
              { x: [alpha / beta], y: [logEvidence] },
              { role: series(i), label: name(i), size: 5 },
            ),
          ),
        ],
      }),
      chart({
        title: 'The trend at each peak',
        description: 'The winters, with the posterior mean that each local maximum gives.',
        width: 'half',
        x: yearAxis,
        y: daysAxis,
        layers: [
          dots(winters),
          ...peaks.map(({ precisions }, i) =>
            line(
              { x: years, y: core.fitRegression(model, years, precisions).predicted },
              { role: series(i) },
            ),
          ),
        ],
      }),
      table({
        columns: ['', 'α', 'β', 'Log evidence'],
        rows: peaks.map(({ precisions: { alpha, beta }, logEvidence }, i) => [
          name(i),
          alpha,
          beta,
          format(logEvidence, 5),
        ]),
        highlight: [0],
      }),
    ];
  },
});
