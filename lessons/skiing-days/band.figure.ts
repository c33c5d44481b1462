import { at, chart, core, figure, format, formatSet, percent, segments, stats } from '#workbook';
import {
  bands,
  controls,
  daysAxis,
  dots,
  polynomial,
  predictive,
  yearAxis,
  yearsOver,
} from './model.ts';

export default figure({
  controls: {
    degree: controls.degree,
    year: controls.year,
    unit: { ...controls.unit, more: true },
    origin: { ...controls.origin, more: true },
    winters: controls.winters,
  },
  presets: { 'Straight line': { degree: 1 }, Constant: { degree: 0 } },
  view({ degree, year, unit, origin, winters }) {
    const model = polynomial(winters, degree, origin, unit);
    const years = yearsOver(winters, year);
    const fit = core.fitRegression(model, [year]);
    const law = predictive(fit);
    const { pieces } = core.equalTailed(law, 0.95);
    const { lower = 0, upper = 0 } = pieces[0] ?? {};
    return [
      chart({
        title: 'The trend, and the winters that it predicts',
        description:
          'The winters, a narrow band for the trend and a much wider band for a single winter.',
        x: yearAxis,
        y: daysAxis,
        layers: [
          ...bands(years, core.fitRegression(model, years, fit.precisions)),
          dots(winters),
          segments(
            { x: [year], xEnd: [year], y: [lower], yEnd: [upper] },
            { role: 'predictive', label: `95% for ${format(year)}`, width: 3 },
          ),
        ],
      }),
      stats(
        [`Mean for ${format(year)}`, law.mean, 'predictive'],
        ['Sd of the trend', at(fit.curveSd, 0), 'posterior'],
        ['Sd of the winter', law.sd, 'predictive'],
        ['95% interval', formatSet(pieces)],
        ['Below zero days', percent(core.cdf(law, 0), 2)],
      ),
    ];
  },
});
