import {
  at,
  chart,
  core,
  figure,
  handle,
  line,
  note,
  percent,
  player,
  points,
  rule,
  segments,
  slider,
  stats,
} from '#workbook';
import { landscape, shapeControl } from './landscapes.ts';

const steps = 60;
const push = { min: -3, max: 3, step: 0.05 };

export default figure({
  controls: {
    shape: shapeControl,
    shown: player({ label: 'Leapfrog steps', value: 40, max: steps, perSecond: 12 }),
    stepSize: slider({ label: 'Step size ε', value: 0.1, min: 0.02, max: 0.8, step: 0.01 }),
    first: slider({ label: 'Momentum p₁', value: 1.2, ...push }),
    second: slider({ label: 'Momentum p₂', value: -0.3, ...push }),
  },
  view({ shape, shown, stepSize, first, second }, { set }) {
    const { target, start, x, y, contours } = landscape(shape);
    const path = core.leapfrogPath(target, [start.x, start.y], [first, second], stepSize, shown);
    const [across = [], up = []] = path.positions;
    const last = across.length - 1;
    const tip = { x: start.x + first, y: start.y + second };
    const count = path.energy.map((_, i) => i);
    return [
      chart({
        description:
          'The path of a puck over the contours of the target, with an arrow for its first push.',
        width: 'half',
        height: 'square',
        x,
        y,
        layers: [
          ...contours,
          line({ x: across, y: up }, { role: 'series2', width: 1.5, label: 'Trajectory' }),
          points({ x: across, y: up }, { role: 'series2', size: 2.2 }),
          points({ x: [at(across, last)], y: [at(up, last)] }, { role: 'series2', size: 6 }),
          segments(
            { x: [start.x], y: [start.y], xEnd: [tip.x], yEnd: [tip.y] },
            { role: 'data', width: 1.5 },
          ),
          handle(tip, {
            role: 'data',
            text: 'Momentum',
            onDrag: (to) => set({ first: to.x - start.x, second: to.y - start.y }),
          }),
        ],
      }),
      chart({
        description:
          'Potential and kinetic energy trade places along the path while their total stays level.',
        width: 'half',
        height: 'square',
        x: { label: 'Step', min: 0, max: steps, whole: true },
        y: { label: 'Energy', min: 0, max: Math.ceil(1.6 * at(path.energy, 0)) },
        layers: [
          rule({ y: at(path.energy, 0) }, { role: 'muted', dash: 'dashed', width: 1 }),
          line(
            { x: count, y: path.potential },
            { role: 'posterior', label: 'Potential', width: 1.5 },
          ),
          line({ x: count, y: path.kinetic }, { role: 'series2', label: 'Kinetic', width: 1.5 }),
          line({ x: count, y: path.energy }, { role: 'data', label: 'Total' }),
        ],
      }),
      path.diverged
        ? note(
            `The trajectory diverged at step ${last + 1}: its energy ran away, and it would be rejected.`,
            'warning',
          )
        : stats(
            ['Change in energy', at(path.energy, last) - at(path.energy, 0)],
            ['Chance of acceptance', percent(at(path.acceptance, last))],
          ),
    ];
  },
});
