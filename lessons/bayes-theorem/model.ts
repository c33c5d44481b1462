import { type BayesTable, core } from '#workbook';

export const course = { benign: 0.85, sensitivity: 0.99, falseAlarm: 0.23 };

/** The alternatives are benign and cancerous, in that order. */
export function afterPositive({ benign, sensitivity, falseAlarm }: typeof course): BayesTable {
  return core.bayesRule([benign, 1 - benign], [falseAlarm, sensitivity]);
}
