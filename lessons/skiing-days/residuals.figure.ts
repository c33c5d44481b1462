import { chart, core, figure, points, rule, stats } from '#workbook';
import { controls, polynomial, yearAxis } from './model.ts';

export default figure({
  controls: {
    degree: controls.degree,
    origin: { ...controls.origin, more: true },
    winters: controls.winters,
  },
  view({ degree, origin, winters }) {
    const { residuals, noiseSd } = core.fitRegression(polynomial(winters, degree, origin), []);
    const label = 'Residual (days)';
    return [
      chart({
        title: 'What the trend leaves over',
        description: 'The residual of each winter against its year.',
        width: 'half',
        x: yearAxis,
        y: { label },
        layers: [
          rule({ y: 0 }, { role: 'muted' }),
          points({ x: winters.year, y: residuals }, { role: 'data' }),
        ],
      }),
      chart({
        title: 'Does one winter foretell the next?',
        description: 'Each residual against the one before. Independent noise gives a round cloud.',
        width: 'half',
        x: { label: 'The residual before' },
        y: { label },
        layers: [points({ x: residuals.slice(0, -1), y: residuals.slice(1) }, { role: 'data' })],
      }),
      stats(
        ['Noise sd', noiseSd],
        ['Correlation of neighbours', core.autocorrelation(residuals, 1)?.[1]],
      ),
    ];
  },
});
