import {
  at,
  chart,
  core,
  figure,
  format,
  handle,
  line,
  type Precisions,
  points,
  type RegressionFit,
  slider,
  stats,
  toggle,
} from '#workbook';
import {
  bands,
  controls,
  daysAxis,
  dots,
  polynomial,
  type Winters,
  yearAxis,
  yearsOver,
} from './model.ts';

export default figure({
  controls: {
    year: { ...controls.year, label: 'The new winter’s year', value: 2100 },
    days: slider({
      label: 'Its skiing days',
      value: 10,
      min: 0,
      max: 250,
      step: 1,
      limits: [-1e9, 1e9],
    }),
    refit: toggle({ label: 'Choose α and β afresh', value: false }),
    degree: { ...controls.degree, more: true },
    origin: { ...controls.origin, more: true },
    winters: controls.winters,
  },
  view({ year, days, refit, degree, origin, winters }, { set }) {
    const years = yearsOver(winters, year);
    const more = { year: [...winters.year, year], days: [...winters.days, days] };
    const fit = (data: Winters, where: number[], fixed?: Precisions): RegressionFit =>
      core.fitRegression(polynomial(data, degree, origin), where, fixed);
    const before = fit(winters, years);
    const after = fit(more, years, refit ? undefined : before.precisions);
    const sdThere = (data: Winters, { precisions }: RegressionFit): string =>
      format(at(fit(data, [year], precisions).predictiveSd, 0), 5);
    return [
      chart({
        title: 'Drag the new winter',
        description: 'The winters and one new point, with the trend after it is added.',
        width: 'half',
        x: yearAxis,
        y: daysAxis,
        layers: [
          ...bands(years, after),
          dots(winters),
          points({ x: [year], y: [days] }, { role: 'series2' }),
          handle(
            { x: year, y: days },
            {
              role: 'series2',
              text: 'The new winter',
              onDrag: ({ x, y }) => set({ year: Math.round(x), days: Math.round(y) }),
            },
          ),
        ],
      }),
      chart({
        title: 'The predictive sd, before and after',
        description:
          'With α and β fixed, the sd after the new winter is nowhere above the sd before it.',
        width: 'half',
        x: yearAxis,
        y: { label: 'Sd of a winter (days)' },
        layers: [
          line(
            { x: years, y: years.map(() => after.noiseSd) },
            { role: 'muted', dash: 'dotted', label: 'Noise alone' },
          ),
          line({ x: years, y: before.predictiveSd }, { role: 'prior', label: 'Before' }),
          line({ x: years, y: after.predictiveSd }, { role: 'predictive', label: 'After' }),
        ],
      }),
      stats(
        [`Sd for ${format(year)}, before`, sdThere(winters, before), 'prior'],
        ['After', sdThere(more, after), 'predictive'],
        ['Noise alone', format(after.noiseSd, 5), 'muted'],
      ),
    ];
  },
});
