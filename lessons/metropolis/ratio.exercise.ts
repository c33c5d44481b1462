import { at, core, exercise, picker } from '#workbook';
import { correlated, round } from '../shared/landscapes.ts';

const { target } = correlated(0);
const given = { current: [0.5, 0], candidate: [1, 1], sd: 2 };

/** The ratio r for the move, with a symmetric proposal and with an independence proposal. */
function ratios({ current, candidate, sd }: typeof given): { walk: number; jump: number } {
  const places = [0, 1].map((j) => [at(current, j), at(candidate, j)]);
  const ratio = (logs: Float64Array): number => Math.exp(at(logs, 1) - at(logs, 0));
  const sampler = { kind: 'independence', target, centre: [0, 0], covariance: round(sd) } as const;
  return {
    walk: ratio(core.targetLogDensity(target, places)),
    jump: ratio(core.independenceLogWeights(sampler, places)),
  };
}

export default exercise({
  given,
  vary(seed) {
    const pick = picker(seed);
    return {
      current: [pick(-1, 0, 0.5), pick(-0.5, 0, 0.5)],
      candidate: [pick(-1.5, 1, 2), pick(-1, 1, 1.5)],
      sd: pick(1.5, 2, 3),
    };
  },
  solve(inputs) {
    const { walk, jump } = ratios(inputs);
    return {
      forth: core.acceptanceProbability(1, walk),
      back: core.acceptanceProbability(walk, 1),
      reverseRatio: 1 / walk,
      jump: core.acceptanceProbability(1, jump),
    };
  },
  mistakes(inputs) {
    const { walk, jump } = ratios(inputs);
    return {
      forth: [
        [1, 'The candidate goes on top. This move is downhill, so it is not certain.'],
        [Math.log(walk), 'That is log r. Exponentiate it.'],
        [walk ** 2, 'Keep the ½ in the exponent.'],
      ],
      back: [
        [1 / walk, 'That is r. A probability cannot exceed 1, so take min(1, r).'],
        [
          1 - walk,
          'The two directions do not share a probability out between them. Compute r afresh.',
        ],
      ],
      jump: [
        [walk, 'This proposal is not symmetric, so multiply by q(θ) / q(θ*).'],
        [
          walk ** 2 / jump,
          'The Hastings ratio is upside down. The move back goes on top: q(θ) / q(θ*).',
        ],
        [
          ratios({ ...inputs, sd: Math.sqrt(inputs.sd) }).jump,
          'The proposal’s density has the variance in it, which is the sd squared.',
        ],
      ],
    };
  },
});
