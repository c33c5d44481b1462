import { type Answers, type Beta, core, exercise, type Mistake, picker } from '#workbook';
import { courseBase, setC, setD, urn } from './model.ts';

const given = { alpha: 1, few: 8, many: 1000, alphas: [1, 10, 100], a: 1, b: 2, late: 2023 };
type Given = typeof given;

const middle = { lower: 1 / 3, upper: 2 / 3 };
/** The answers keep the names of the course's three concentrations. */
const names = ['alpha1', 'alpha10', 'alpha100'];

function allEqual(alpha: number, count: number): number {
  return core.partitionChance(alpha, new Float64Array(count)).probability;
}

function distinct(alpha: number, length: number): Answers {
  const { mean, sd, central } = core.clusterLaw(urn(alpha, length));
  const sample = core.drawUrn(urn(alpha, length), 1, 0).atoms.length;
  return { expectedUnique: mean, sd, ...central, sample };
}

function baseOf({ a, b }: Given): Beta {
  return { ...courseBase, a, b };
}

function byAlpha<T>({ alphas }: Given, key: string, make: (alpha: number) => T): Record<string, T> {
  return Object.fromEntries(alphas.map((alpha, i) => [`${names[i]}${key}`, make(alpha)]));
}

export default exercise({
  given,
  vary(seed) {
    const pick = picker(seed);
    return {
      alpha: pick(0.5, 2, 3, 4),
      few: pick(3, 4, 5, 6),
      many: pick(50, 200, 500),
      alphas: [pick(0.5, 2), pick(5, 8), pick(20, 50)],
      a: pick(1, 2),
      b: pick(1, 3, 4),
      late: pick(100, 500, 1999),
    };
  },
  solve(inputs) {
    const { alpha, few, many } = inputs;
    const partitionProbability = core.partitionChance(alpha, setC).probability;
    const pair = core.pairChance(urn(alpha, 2, inputs), middle, middle);
    return {
      ...byAlpha(inputs, '', (one) => ({ ...distinct(one, many), partitionProbability })),
      tie: allEqual(alpha, 2),
      allEqual: allEqual(alpha, few),
      fewDistinct: core.clusterLaw(urn(alpha, few)).mean,
      partitionD: core.partitionChance(alpha, setD).probability,
      middleThird: core.probabilityBetween(baseOf(inputs), middle.lower, middle.upper),
      firstThird: core.cdf(baseOf(inputs), middle.lower),
      bothMiddle: pair.joint,
      bothIfIndependent: pair.independent,
    };
  },
  mistakes(inputs) {
    const { alpha, few, many, a, b } = inputs;
    const tie = allEqual(alpha, 2);
    const chance = core.partitionChance(alpha, setC).probability;
    const pair = core.pairChance(urn(alpha, 2, inputs), middle, middle);
    const offByOne = (one: number, length: number): Mistake => [
      core.clusterLaw(urn(one, length + 1)).mean - 1,
      'Your sum starts one draw late. Draw i follows i − 1 others, so its chance is α/(α + i − 1).',
    ];
    return {
      tie: [[1 - tie, 'That is the chance that the second draw is fresh.']],
      allEqual: [
        [tie ** (few - 1), 'The factors are not equal: every copy adds a ball of the same colour.'],
        [1 - tie, 'That is the chance that the second draw is fresh.'],
      ],
      ...byAlpha(inputs, '.expectedUnique', (one): Mistake[] => [
        [one * Math.log(many), 'α log n needs n to be far larger than α. Add up the chances.'],
        [one * Math.log1p(many / one), 'That is a good approximation. Add up the exact chances.'],
        offByOne(one, many),
      ]),
      fewDistinct: [offByOne(alpha, few)],
      // The sizes 3, 2 and 3 give 2!·1!·2! = 4 and 3!·2!·3! = 72, and 280 partitions have them.
      'alpha1.partitionProbability': [
        [chance / 4, 'A draw that joins a cluster of two has two earlier draws to copy.'],
        [
          (chance * 72) / 4,
          'A cluster’s first member brings α, so a size s gives (s − 1)!, not s!.',
        ],
        [chance * 280, 'That counts every partition with these sizes. C is just one of them.'],
      ],
      firstThird: [
        [
          core.cdf({ ...courseBase, a: b, b: a }, middle.lower),
          'You swapped the beta’s parameters.',
        ],
        [middle.lower, 'That is the interval’s length. The base distribution is not uniform.'],
      ],
      bothMiddle: [
        [pair.independent, 'That is for independent draws. The second may copy the first.'],
        [pair.copied, 'That is for a second draw that always copies the first.'],
      ],
    };
  },
});
