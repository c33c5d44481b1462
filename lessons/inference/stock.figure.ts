import { bars, chart, core, density, figure, percent, points, slider, stats } from '#workbook';
import { bakery, demandControl, observe, priorControls } from './model.ts';

export default figure({
  controls: {
    shortfall: slider({
      label: 'Cost k of a lost sale',
      value: bakery.shortfall,
      min: 0.1,
      max: 100,
      log: true,
    }),
    counts: demandControl,
    ...priorControls,
  },
  view({ shortfall, counts, shape, rate }) {
    const { posterior, predictive, plugIn } = observe(shape, rate, counts);
    const { curve, best, least } = core.stockLoss(posterior, shortfall, 0);
    return [
      chart({
        title: 'Tomorrow’s demand',
        description:
          'The predictive probability of each demand, beside a narrower Poisson at the posterior mean.',
        width: 'half',
        x: { label: 'Cakes wanted', whole: true },
        y: { label: 'Probability' },
        layers: [
          density(predictive, { role: 'predictive', label: 'Predictive', slot: [0, 2] }),
          density(plugIn, { role: 'muted', label: 'Plug-in', slot: [1, 2] }),
        ],
      }),
      chart({
        title: 'What each stock costs',
        description: 'The expected loss of each number of cakes, with the lowest marked.',
        width: 'half',
        x: { label: 'Cakes baked', whole: true },
        y: { label: 'Loss (in wasted cakes)' },
        layers: [
          bars(curve, { role: 'series2', label: 'Expected loss', opacity: 0.45 }),
          points({ x: [best], y: [least] }, { role: 'data', label: 'Best stock', size: 5 }),
        ],
      }),
      stats(
        ['Best stock', best, 'series2'],
        ['Chance of running short', percent(core.upperTail(predictive, best)), 'predictive'],
        ['The plug-in’s claim', percent(core.upperTail(plugIn, best)), 'muted'],
      ),
    ];
  },
});
