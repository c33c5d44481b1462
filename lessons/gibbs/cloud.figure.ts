import {
  chart,
  core,
  decimals,
  figure,
  line,
  player,
  points,
  seed,
  stats,
  toggle,
} from '#workbook';
import { project } from '../shared/points.ts';
import { correlationControl } from './model.ts';

const chains = 400;
const start = -6;
const axis = { min: -8, max: 4 };

export default figure({
  controls: {
    sweeps: player({ label: 'Sweeps', value: 3, min: 1, max: 100, perSecond: 6 }),
    correlation: correlationControl,
    stale: toggle({ label: 'Bug: use the old θ₁', value: false }),
    seed: seed(),
  },
  view({ sweeps, correlation, stale, seed }) {
    const sampler = {
      kind: 'correlatedGibbs',
      target: { kind: 'correlated', correlation },
      stale,
    } as const;
    const ends = Array.from({ length: chains }, (_, chain) => {
      const state = { position: [start, start], random: core.randomState(seed, chain) };
      return core.advanceChain(sampler, state, sweeps).state.position;
    });
    const { x, y } = project(ends);
    const outline = core.normalEllipse(
      [0, 0],
      [
        [1, correlation],
        [correlation, 1],
      ],
      [0, 1],
      0.95,
    );
    return [
      chart({
        title: `${chains} chains from one start, after sweep ${sweeps}`,
        description:
          'A cloud of points that drifts from the start into the posterior’s ellipse, and then stays there.',
        height: 'tall',
        x: { label: 'θ₁', ...axis },
        y: { label: 'θ₂', ...axis },
        layers: [
          line(outline, { role: 'posterior', label: '95% of the posterior' }),
          points(
            { x, y },
            {
              role: stale ? 'wrong' : 'data',
              size: 2,
              opacity: 0.55,
              label: 'Where each chain is',
            },
          ),
          points({ x: [start], y: [start] }, { role: 'series2', size: 6, label: 'Start' }),
        ],
      }),
      stats(
        ['Mean of θ₂ (should be 0)', decimals(core.normalStatistics(y).average, 2)],
        ['Correlation', decimals(core.correlation([[x, y]])?.[0]?.[1], 2)],
      ),
    ];
  },
});
