import { exercise, picker } from '#workbook';
import { afterPositive, course } from './model.ts';

export default exercise({
  given: course,
  vary(seed) {
    const pick = picker(seed);
    return {
      benign: pick(0.7, 0.8, 0.9, 0.95),
      sensitivity: pick(0.85, 0.9, 0.98),
      falseAlarm: pick(0.04, 0.08, 0.12, 0.35),
    };
  },
  solve(given) {
    const { joint, evidence, posterior } = afterPositive(given);
    return {
      benignPositive: joint[0],
      cancerPositive: joint[1],
      positive: evidence,
      benignGivenPositive: posterior[0],
      cancerGivenPositive: posterior[1],
    };
  },
  mistakes(given) {
    const { joint, posterior } = afterPositive(given);
    return {
      benignGivenPositive: [
        [
          given.falseAlarm,
          'That is P(+ | benign). You need it the other way round: the benign share of the positive tests.',
        ],
        [posterior[1], 'That is the probability of cancer. The question asks for the opposite.'],
        [
          joint[0],
          'That is the share of all patients who are benign and positive. Divide by P(+).',
        ],
        [
          afterPositive({ ...given, benign: 0.5 }).posterior[0],
          'That gives both groups the same size. Weight each by how common it is.',
        ],
        [given.benign, 'That is the probability before the test.'],
      ],
    };
  },
});
