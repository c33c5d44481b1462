import { beetlesCentre } from '#data/beetles.ts';
import { choice, type Numbers, type Sampler, toggle } from '#workbook';
import type { Setup } from '../shared/beetles/model.ts';
import { randomWalk } from '../shared/beetles/runs.ts';
import { diagonalOf, type Matrix } from '../shared/matrices.ts';

export type Independence = Extract<Sampler, { kind: 'independence' }>;

export function independence(
  { target }: Setup,
  covariance: Matrix,
  centre: Numbers = beetlesCentre,
): Independence {
  return { kind: 'independence', target, centre, covariance };
}

export function componentwise({ target, variances: own }: Setup, variances = own): Sampler {
  return { kind: 'componentwise', target, variances };
}

export const tailsControl = choice({
  label: 'Proposal',
  value: 'normal',
  options: { normal: 'Normal', student: 'Student t₄' },
});

export const hastingsControl = toggle({ label: 'Use the Hastings ratio', value: true });

export function withTails(sampler: Independence, tails: typeof tailsControl.value): Independence {
  return tails === 'student' ? { ...sampler, degrees: 4 } : sampler;
}

/** The three samplers of Exercise 12, each made from cΣ̂. */
export function contenders(
  setup: Setup,
  covariance: Matrix,
  centre?: Numbers,
): { key: string; name: string; sampler: Sampler }[] {
  return [
    { key: 'randomWalk', name: 'Random walk', sampler: randomWalk(setup, covariance) },
    { key: 'independence', name: 'Independence', sampler: independence(setup, covariance, centre) },
    {
      key: 'componentwise',
      name: 'One at a time',
      sampler: componentwise(setup, diagonalOf(covariance)),
    },
  ];
}
