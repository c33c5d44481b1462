import { beetlesCentre, beetlesModel, beetlesVariances } from '#data/beetles.ts';
import { pumpsModel } from '#data/pumps.ts';
import create, { type CheckResult, type Functions } from '#wasm/checker.mjs';
import { instantiate } from '../engine/instantiate.ts';
import { type Problem, urn } from './problems.ts';

export type { Bug, CheckResult, Verdict } from '#wasm/checker.mjs';

/** The checker's module. Each thread has its own, usable once `startChecker` has finished there. */
export const checker = {} as Functions;

export async function startChecker(wasm: BufferSource): Promise<void> {
  Object.assign(checker, await instantiate<Functions>(create, wasm));
}

const exercises: Record<Problem, Parameters<Functions['standardOf']>[0]> = {
  pumps: { kind: 'hierarchy', model: pumpsModel },
  beetles: {
    kind: 'doseResponse',
    model: beetlesModel,
    variances: beetlesVariances,
    centre: beetlesCentre,
  },
  urn: { kind: 'urn', ...urn },
};

const standards: Partial<Record<Problem, ReturnType<Functions['standardOf']>>> = {};

/** Each chain holds a column for each of the problem's parameters, in order. */
export function checkChains(problem: Problem, chains: Float64Array[][]): CheckResult {
  standards[problem] ??= checker.standardOf(exercises[problem]);
  return checker.checkDraws(standards[problem], chains);
}
