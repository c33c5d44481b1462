import {
  type Curve,
  chart,
  core,
  decimals,
  figure,
  note,
  points,
  type Quantity,
  seed,
  slider,
  table,
} from '#workbook';

const sd = { value: 1, min: 0.2, max: 3, step: 0.1 };

function correlationOf({ x, y }: Curve): Quantity {
  return decimals(x.length > 2 ? core.correlation([[x, y]])?.[0]?.[1] : undefined, 2);
}

export default figure({
  controls: {
    noise: slider({ label: 'Sd of the noise', value: 0.5, min: 0.05, max: 5, log: true }),
    sum: slider({ label: 'Observed sum y', value: 1, min: -3, max: 3, step: 0.1 }),
    first: slider({ label: 'Prior sd of θ₁', ...sd }),
    second: slider({ label: 'Prior sd of θ₂', ...sd }),
    seed: { ...seed(), more: true },
  },
  view({ noise, sum, first, second, seed }) {
    const { proposed, kept, correlation } = core.observeSum(first, second, noise, sum, seed);
    const max = Math.ceil(3.5 * Math.max(first, second));
    return [
      chart({
        title: 'Seeing the sum ties the two together',
        description:
          'A round cloud of prior draws, and a diagonal band of those that fit the observed sum.',
        height: 'square',
        x: { label: 'θ₁', min: -max, max },
        y: { label: 'θ₂', min: -max, max },
        layers: [
          points(proposed, { role: 'prior', label: 'Prior', size: 1.2, opacity: 0.3 }),
          points(kept, { role: 'posterior', label: 'Kept: the posterior', size: 2, opacity: 0.6 }),
        ],
      }),
      table({
        columns: ['', 'Draws', 'Their correlation', 'Exact'],
        rows: [
          ['Prior', proposed.x.length, correlationOf(proposed), 0],
          ['Posterior', kept.x.length, correlationOf(kept), correlation],
        ],
      }),
      kept.x.length < 30 &&
        note('Few prior draws fit this sum, so their correlation is unreliable.', 'warning'),
    ];
  },
});
