import { chart, core, density, figure, format, type Law, player, rule, table } from '#workbook';
import { parameter } from '../shared/laws.ts';
import { course, dataControl, gamma, observe, priorControls, thetaAxis, zones } from './model.ts';

const { low, high } = course;

function row(name: string, law: Law): (string | number | undefined)[] {
  const chances = zones(low, high).map(({ lower, upper }) =>
    core.probabilityBetween(law, lower, upper),
  );
  return [
    name,
    parameter(law, 'shape'),
    parameter(law, 'rate'),

    ...chances,
  ];
}

export default figure({
  controls: {
    seen: player({
      label: 'Measurements used',
      value: course.data.length,
      max: 200_000,
      perSecond: 2,
    }),
    ...priorControls,
    data: dataControl,
  },
  adjust: ({ data }) => ({ seen: { max: data.length } }),
  view({ seen, shape, rate, data }) {
    const prior = gamma(shape, rate);
    const { posterior, likelihood } = observe(prior, data.slice(0, seen));
    const both = [prior, observe(prior, data).posterior];
    const max = core.plotRange(both).upper;
    return [
      chart({
        title: seen === 0 ? 'Before the first measurement' : `After measurement ${format(seen)}`,
        description:
          'Prior, likelihood and posterior of θ. The posterior is narrower than the other two, and lies between them.',
        x: { ...thetaAxis, max },
        y: { label: 'Density', max: 1.25 * core.plotHeight(both, 0, max) },
        layers: [
          ...[low, high].map((x) => rule({ x }, { role: 'muted', width: 1, text: format(x) })),
          density(prior, { role: 'prior', label: 'Prior' }),
          seen > 0 && density(posterior, { role: 'posterior', label: 'Posterior', fill: true }),
          seen > 0 &&
            likelihood &&
            density(likelihood, { role: 'likelihood', label: 'Likelihood, scaled to area 1' }),
        ],
      }),
      table({
        columns: ['', 'Shape', 'Rate', `θ < ${low}`, `${low} to ${high}`, `θ > ${high}`],
        rows: [row('Prior', prior), row('Posterior', posterior)],
      }),
    ];
  },
});
