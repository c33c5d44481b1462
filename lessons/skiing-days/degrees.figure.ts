import { chart, core, figure, format, line, points, stats, wholeNumbers } from '#workbook';
import {
  bands,
  controls,
  daysAxis,
  dots,
  polynomial,
  weigh,
  yearAxis,
  yearsOver,
} from './model.ts';

export default figure({
  controls: {
    degree: { ...controls.degree, value: 3 },
    unit: controls.unit,
    origin: { ...controls.origin, more: true },
    winters: controls.winters,
  },
  view({ degree, unit, origin, winters }) {
    const years = yearsOver(winters);
    const highest = Math.max(degree, Math.min(5, winters.year.length - 2));
    const degrees = wholeNumbers(0, highest);
    const fits = degrees.map((one) =>
      core.fitRegression(polynomial(winters, one, origin, unit), years),
    );
    const fit = fits[degree];
    if (!fit) return [];
    const ladder = (key: 'logLikelihood' | 'logEvidence'): Parameters<typeof line>[0] => ({
      x: degrees,
      y: fits.map((one) => one[key]),
    });
    return [
      chart({
        title: `First level: the fit of degree ${degree}`,
        description: 'The winters with the chosen polynomial and its predictive band.',
        width: 'half',
        x: yearAxis,
        y: daysAxis,
        layers: [...bands(years, fit), dots(winters)],
      }),
      chart({
        title: 'Second level: which degree?',
        description:
          'The log likelihood of the fitted curve and the log evidence, by degree. The gap between them widens.',
        width: 'half',
        x: { label: 'Degree', whole: true },
        y: { label: 'Logarithm' },
        layers: [
          line(ladder('logLikelihood'), { role: 'likelihood', label: 'Log likelihood of the fit' }),
          line(ladder('logEvidence'), { role: 'data', label: 'Log evidence' }),
          points(ladder('logEvidence'), { role: 'data' }),
          points({ x: [degree], y: [fit.logEvidence] }, { role: 'posterior', size: 6 }),
        ],
      }),
      stats(
        ['Log likelihood of the fit', format(fit.logLikelihood, 5), 'likelihood'],
        ['Log evidence', format(fit.logEvidence, 5), 'data'],
        [`Probability among degrees 0 to ${highest}`, weigh(fits).probabilities[degree]],
      ),
    ];
  },
});
