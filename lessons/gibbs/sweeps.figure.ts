import {
  at,
  chart,
  core,
  density,
  figure,
  format,
  line,
  player,
  points,
  rule,
  seed,
  segments,
  wholeNumbers,
} from '#workbook';
import { modelControls, modelOf, modelPresets, planeOf, within } from './model.ts';

const sweeps = 300;
/** How many of the latest moves are drawn as a path. */
const trail = 12;

export default figure({
  controls: {
    moves: player({
      label: 'Moves made',
      value: 7,
      min: 1,
      max: 2 * sweeps,
      perSecond: 3,
    }),
    seed: seed(),
    ...modelControls,
  },
  presets: modelPresets,
  async view(values, { compute }) {
    const { moves } = values;
    const model = modelOf(values);
    const plane = await planeOf(model, compute);
    const position = [within(plane.mean, 0.05), within(plane.variance, 0.9)];
    const state = { position, random: core.randomState(values.seed, 0) };
    const { draws } = core.advanceChain({ kind: 'normalGibbs', model }, state, sweeps);
    const [means = [], variances = []] = draws.map((column, j) => [at(position, j), ...column]);
    // The mean changes on odd moves, and the variance on even ones.
    const corners = wholeNumbers(0, moves);
    const x = corners.map((move) => at(means, Math.ceil(move / 2)));
    const y = corners.map((move) => at(variances, Math.floor(move / 2)));
    const [mean, variance] = [at(x, moves), at(y, moves)];
    const done = Math.floor(moves / 2);
    const step =
      moves % 2 === 1
        ? ({
            role: 'series2',
            axis: plane.x,
            law: core.meanConditional(model, variance),
            drawn: mean,
            held: { y: variance },
            words: `hold σ² at ${format(variance, 3)} and draw μ`,
          } as const)
        : ({
            role: 'series3',
            axis: plane.y,
            law: core.varianceConditional(model, mean),
            drawn: variance,
            held: { x: mean },
            words: `hold μ at ${format(mean, 3)} and draw σ²`,
          } as const);
    return [
      chart({
        title: `Sweep ${Math.ceil(moves / 2)}: ${step.words}`,
        description:
          'The chain moves across and then up or down, and its draws gather where the contours are.',
        x: plane.x,
        y: plane.y,
        layers: [
          ...plane.contours,
          rule(step.held, { role: step.role, dash: 'dotted', width: 1 }),
          line({ x: x.slice(-trail), y: y.slice(-trail) }, { role: 'muted', width: 1.5 }),
          points({ x: x.slice(0, 1), y: y.slice(0, 1) }, { role: 'data', hollow: true, size: 4 }),
          points(
            { x: means.slice(1, done + 1), y: variances.slice(1, done + 1) },
            { role: 'data', size: 2.5, label: 'Draws' },
          ),
          segments(
            { x: [at(x, moves - 1)], y: [at(y, moves - 1)], xEnd: [mean], yEnd: [variance] },
            { role: step.role, arrow: true, width: 3, label: 'This move' },
          ),
        ],
      }),
      chart({
        title: 'The full conditional that this move drew from',
        description: 'The density along the dotted line, with the value that was drawn.',
        height: 'short',
        x: step.axis,
        y: { label: 'Density', min: 0 },
        layers: [
          density(step.law, { role: step.role, fill: true }),
          rule({ x: step.drawn }, { role: 'data', text: format(step.drawn, 3) }),
        ],
      }),
    ];
  },
});
