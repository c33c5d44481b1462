import { chart, core, density, figure, formatSet, percent, stats } from '#workbook';
import { aboutGamma, priorControls, rateAxis } from './model.ts';

export default figure({
  controls: priorControls,
  presets: {
    Vague: { shape: 0.3, scale: 4 },
    'A rough guess': { shape: 3, scale: 0.4 },
    'Years of records': { shape: 40, scale: 0.03 },
  },
  view({ shape, scale }) {
    const prior = core.gammaWithScale(shape, scale);
    const { mean, sd } = aboutGamma(prior);
    const { pieces } = core.equalTailed(prior, 0.9);
    return [
      chart({
        title: 'What you believe before counting',
        description: 'The gamma prior density of the daily rate, with its middle 90% shaded.',
        x: rateAxis,
        y: { label: 'Density' },
        layers: [
          density(prior, { role: 'prior', label: 'Prior, middle 90% shaded', shade: pieces }),
        ],
      }),
      stats(
        ['Mean', mean, 'prior'],
        ['Standard deviation', sd],
        ['Middle 90%', formatSet(pieces, 3)],
        ['Chance that θ > 3', percent(core.upperTail(prior, 3))],
      ),
    ];
  },
});
