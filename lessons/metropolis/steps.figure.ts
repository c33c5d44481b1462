import {
  chart,
  choice,
  core,
  type Functions,
  figure,
  format,
  handle,
  line,
  number,
  percent,
  player,
  points,
  seed,
  segments,
  slider,
  stats,
} from '#workbook';
import {
  backdrop,
  landscapeControls,
  landscapeOf,
  ownSlider,
  round,
} from '../shared/landscapes.ts';
import { project, type Target } from '../shared/points.ts';

type Sampler = Parameters<Functions['traceProposals']>[0];

const longest = 500;

function samplersOf(target: Target, sd: number): Record<Sampler['kind'], Sampler> {
  return {
    randomWalk: { kind: 'randomWalk', target, covariance: round(sd) },
    componentwise: { kind: 'componentwise', target, variances: [sd ** 2, sd ** 2] },
    independence: { kind: 'independence', target, centre: [0, 0], covariance: round(sd) },
  };
}

export default figure({
  controls: {
    step: player({ label: 'Proposal number', value: 20, min: 1, max: longest, perSecond: 5 }),
    sd: slider({ label: 'Proposal sd', value: 1, min: 0.05, max: 10, log: true }),
    method: choice({
      label: 'Sampler',
      value: 'randomWalk',
      options: {
        randomWalk: 'Random walk',
        componentwise: 'One at a time',
        independence: 'Independence',
      },
    }),
    ...landscapeControls,
    seed: { ...seed(), more: true },
    startX: number({ label: 'Start θ₁', value: -4, min: -20, max: 20, more: true }),
    startY: number({ label: 'Start θ₂', value: 0.5, min: -20, max: 20, more: true }),
  },
  adjust: (values) => ownSlider(values),
  view(values, { set }) {
    const { method, sd, step } = values;
    const landscape = landscapeOf(values);
    const { x, y, contours } = backdrop(landscape);
    const start = [values.startX, values.startY];
    const state = { position: start, random: core.randomState(values.seed, 0) };
    const moves = core
      .traceProposals(samplersOf(landscape.target, sd)[method], state, step)
      .moves.slice(0, step);
    const last = moves.at(-1);
    if (!last) return [];

    const taken = moves.filter(({ accepted }) => accepted).map(({ candidate }) => candidate);
    const missed = moves.filter(({ accepted }) => !accepted).map(({ candidate }) => candidate);
    const tip = project([last.candidate]);
    const verdict = last.accepted ? 'likelihood' : 'wrong';
    const reach =
      method !== 'componentwise' &&
      core.normalEllipse(method === 'independence' ? [0, 0] : last.current, round(sd), [0, 1], 0.9);
    return [
      chart({
        title: 'The chain so far',
        description:
          'The target’s contours, the path of the chain, the proposals that it rejected, and an arrow to the latest proposal.',
        height: 'tall',
        x,
        y,
        layers: [
          ...contours,
          reach &&
            line(reach, { role: 'muted', dash: 'dashed', width: 1.25, label: '90% of proposals' }),
          points(project(missed), {
            role: 'wrong',
            size: 2.2,
            hollow: true,
            width: 1,
            opacity: 0.6,
            label: 'Rejected',
          }),
          line(project([start, ...taken]), { role: 'data', width: 1, opacity: 0.5 }),
          points(project(taken), { role: 'data', size: 2.5, label: 'Accepted' }),
          segments(
            { ...project([last.current]), xEnd: tip.x, yEnd: tip.y },
            { role: verdict, width: 2.5, arrow: true },
          ),
          handle(
            { x: values.startX, y: values.startY },
            {
              role: 'data',
              text: 'The start',
              onDrag: (to) => set({ startX: to.x, startY: to.y }),
            },
          ),
        ],
      }),
      stats(
        ['Ratio r', format(Math.exp(last.logRatio), 3)],
        ['Chance of moving', percent(last.probability)],
        ['Verdict', last.accepted ? 'Moved' : 'Stayed', verdict],
        ['Accepted so far', `${taken.length} of ${step}`],
      ),
    ];
  },
});
