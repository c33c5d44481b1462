import {
  chart,
  core,
  density,
  figure,
  format,
  histogram,
  line,
  player,
  points,
  seed,
  slider,
  stats,
} from '#workbook';

const mostDrawn = 8;

export default figure({
  controls: {
    trips: player({ label: 'Posteriors averaged', value: 3, min: 1, max: 300, perSecond: 20 }),
    observations: slider({
      label: 'Observations per trip',
      value: 12,
      min: 1,
      max: 100,
      whole: true,
    }),
    shape: slider({ label: 'Prior shape', value: 4.4, min: 1, max: 20, step: 0.1 }),
    rate: slider({ label: 'Prior rate', value: 2.2, min: 0.2, max: 10, step: 0.1 }),
    seed: { ...seed(), more: true },
  },
  view({ trips, observations, shape, rate, seed }) {
    const prior = { kind: 'gamma', shape, rate } as const;
    const { start, end, posteriors, average, correlation } = core.roundTrips(
      prior,
      observations,
      trips,
      seed,
    );
    const range = { min: 0, max: core.quantile(prior, 0.999) };
    return [
      chart({
        title: 'Posteriors pile up into the prior',
        description:
          'The latest few posteriors, and the average of all so far, which approaches the prior.',
        x: { label: 'Rate', ...range },
        y: { label: 'Density', min: 0, max: 3 * core.plotHeight([prior], 0, range.max) },
        layers: [
          ...posteriors
            .slice(-mostDrawn)
            .map((law) =>
              density(law, { role: 'muted', label: 'Latest posteriors', width: 1, fit: false }),
            ),
          line(average, { role: 'posterior', label: `Average of ${trips}`, fill: true }),
          density(prior, { role: 'prior', label: 'Prior' }),
        ],
      }),
      chart({
        title: `Where ${format(end.length)} trips end`,
        description: 'A histogram of the final draws, which follows the prior density.',
        width: 'half',
        x: { label: 'End θ′', ...range },
        y: { label: 'Density' },
        layers: [
          histogram(core.histogram(end, 30, [0, range.max]), {
            role: 'posterior',
            label: 'Draws of θ′',
          }),
          density(prior, { role: 'prior', label: 'Prior' }),
        ],
      }),
      chart({
        title: 'The end depends on the start',
        description: 'Each trip’s last draw against its first. The cloud lies along the diagonal.',
        width: 'half',
        x: { label: 'Start θ', ...range },
        y: { label: 'End θ′', ...range },
        layers: [points({ x: start, y: end }, { role: 'posterior', label: 'One trip' })],
      }),
      stats(['Exact correlation of θ and θ′', correlation]),
    ];
  },
});
