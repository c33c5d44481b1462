import { engineSteps } from './engine-steps.ts';
import type { Case } from './harness.ts';
import { lessonSamplers } from './lesson-samplers.ts';
import { updates } from './updates.ts';

const groups = { update: updates, lesson: lessonSamplers, engine: engineSteps };

export const cases: [name: string, Case][] = Object.entries(groups).flatMap(([group, members]) =>
  Object.entries(members).map(([name, one]): [string, Case] => [`${group}: ${name}`, one]),
);
