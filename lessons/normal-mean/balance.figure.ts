import {
  chart,
  core,
  density,
  drawing,
  figure,
  format,
  formatSet,
  type NormalMeanUpdate,
  note,
  percent,
  type Role,
  slider,
  stats,
  svg,
} from '#workbook';
import { sliders, updated } from './setting.ts';

const [left, right, beam] = [60, 300, 66];

/** A block whose area is its share of the total precision. */
function weight(x: number, share: number, role: Role, name: string): SVGElement {
  const side = Math.max(2, 58 * Math.sqrt(share));
  const words = { x, 'text-anchor': 'middle', fill: 'var(--ink)', 'font-size': 13 };
  return svg(
    'g',
    {},
    svg('rect', {
      x: x - side / 2,
      y: beam - 2 - side,
      width: side,
      height: side,
      rx: 2,
      fill: `var(--${role})`,
    }),
    svg('text', { ...words, y: beam + 38 }, name),
    svg('text', { ...words, y: beam + 54, fill: 'var(--soft)' }, `weight ${percent(share)}`),
  );
}

function balance({
  priorWeight,
  dataWeight,
  likelihood,
  expectedMean,
}: NormalMeanUpdate): SVGElement[] {
  const [prior, data] = expectedMean.mean <= likelihood.mean ? [left, right] : [right, left];
  const pivot = prior + dataWeight * (data - prior);
  return [
    svg('path', {
      d: `M${left - 30} ${beam}H${right + 30}`,
      stroke: 'var(--ink)',
      'stroke-width': 3,
    }),
    svg('path', { d: `M${pivot} ${beam + 2}l11 19h-22z`, fill: 'var(--posterior)' }),
    weight(prior, priorWeight, 'prior', `μ = ${format(expectedMean.mean)}`),
    weight(data, dataWeight, 'likelihood', `ȳ = ${format(likelihood.mean)}`),
  ];
}

const asSet = { priorMean: 2, priorSd: 1, observed: 6, sd: 1 };

export default figure({
  controls: {
    count: slider({
      label: 'Readings n',
      value: 1,
      min: 1,
      max: 50,
      whole: true,
      limits: [1, 1e6],
    }),
    ...sliders(asSet, 'Sample mean ȳ'),
  },
  presets: {
    'One reading': { ...asSet, count: 1 },
    'Ten readings': { ...asSet, count: 10 },
    'A vague prior': { ...asSet, count: 1, priorSd: 10 },
  },
  view(values) {
    const result = updated(values, values.count);
    const { posterior, likelihood, conflict } = result;
    const prior = { kind: 'normal', mean: values.priorMean, sd: values.priorSd } as const;
    const { pieces } = core.equalTailed(posterior, 0.95);
    return [
      chart({
        description:
          'The prior, the likelihood and, between them and narrower than both, the posterior.',
        x: { label: 'True value θ' },
        y: { label: 'Density' },
        layers: [
          density(prior, { role: 'prior', label: 'Prior' }),
          density(likelihood, { role: 'likelihood', label: 'Likelihood' }),
          density(posterior, { role: 'posterior', label: 'Posterior', shade: pieces }),
        ],
      }),
      drawing(
        {
          title: 'The posterior mean is where the two precisions balance',
          description: `A beam with ${percent(result.dataWeight)} of its load at the sample mean and the rest at the prior mean.`,
          size: [360, 126],
        },
        ...balance(result),
      ),
      stats(
        ['Posterior mean', posterior.mean, 'posterior'],
        ['Posterior sd', posterior.sd, 'posterior'],
        ['95% interval', formatSet(pieces), 'posterior'],
      ),
      conflict < 0.01
        ? note(
            `Prior and data disagree: a sample mean this far from μ had probability ${format(conflict, 2)}.`,
            'warning',
          )
        : note(`A sample mean at least this far from μ had probability ${format(conflict, 2)}.`),
    ];
  },
});
