import type { Sampler } from '#workbook';
import { correlated, funnel, type Landscape, round, twoModes } from '../shared/landscapes.ts';

/** A run of four chains with something, or nothing, wrong with it. */
export interface Patient {
  landscape: Landscape;
  sampler: Sampler;
  starts: number[][];
  diagnosis: string;
}

const corners = (x: number, y = x, middle = 0): number[][] => [
  [middle - x, -y],
  [middle + x, y],
  [middle - x, y],
  [middle + x, -y],
];

function walk(landscape: Landscape, sd: number): Pick<Patient, 'landscape' | 'sampler'> {
  return {
    landscape,
    sampler: { kind: 'randomWalk', target: landscape.target, covariance: round(sd) },
  };
}

const plain = correlated(0);

export const patients = {
  a: {
    ...walk(plain, 1.7),
    starts: corners(2),
    diagnosis:
      'Healthy. The chains overlap everywhere, their ranks are level, and the autocorrelation dies within a few lags.',
  },
  b: {
    ...walk(plain, 0.1),
    starts: corners(2),
    diagnosis:
      'The steps are too short. Each chain is right in the long run, but has had time to see only part of the target. Run for longer or take longer steps.',
  },
  c: {
    ...walk(plain, 1),
    starts: [...corners(2).slice(0, 3), [150, 0]],
    diagnosis:
      'Chain 4 started far away, and its journey is still among the draws. Lengthen the burn-in.',
  },
  d: {
    ...walk(twoModes(12), 1.5),
    starts: corners(6, 1),
    diagnosis:
      'There are two modes, and no chain crosses between them. Each chain looks healthy alone. Their shares reflect only where they started.',
  },
  e: {
    landscape: plain,
    sampler: { kind: 'independence', target: plain.target, centre: [0, 0], covariance: round(0.9) },
    starts: [
      [0, 0],
      [1, 1],
      [2, 12],
      [-1, 1],
    ],
    diagnosis:
      'Chain 3 is stuck. It is an independence chain, and started where its proposal is far thinner than the target.',
  },
  f: {
    ...walk(funnel(3), 2),
    starts: corners(1),
    diagnosis:
      'A funnel. The chains seldom enter the neck and stick when they do, and they cross the wide mouth slowly. Change the variables.',
  },
  g: {
    ...walk(twoModes(12), 1.5),
    starts: corners(1, 1, 6),
    diagnosis:
      'Every check passes, and the answer is wrong. This is the target of D, but all four chains started in one mode and never found the other.',
  },
} satisfies Record<string, Patient>;
