import type { Diagnosis } from './diagnosis.ts';

/** Both intervals hold 95%. `null` is undefined, as R-hat is for a constant. */
export interface ParameterSummary {
  mean: number | null;
  sd: number | null;
  lower: number | null;
  median: number | null;
  upper: number | null;
  hpdLower: number | null;
  hpdUpper: number | null;
  mcseMean: number | null;
  essBulk: number | null;
  essTail: number | null;
  rhat: number | null;
}

export interface Report {
  parameters: Record<string, ParameterSummary>;
  /** Read these before the numbers: they say when the draws cannot be trusted. */
  warnings: string[];
}

/** A diagnosis in the form that the library returns and the command prints as JSON. */
export function toReport({ summaries, warnings }: Diagnosis): Report {
  const entries = [...summaries].map(([name, summary]): [string, ParameterSummary] => {
    const value = (key: keyof ParameterSummary): number | null => {
      const number = summary?.[key] ?? Number.NaN;
      return Number.isFinite(number) ? number : null;
    };
    const keys = [
      'mean',
      'sd',
      'lower',
      'median',
      'upper',
      'hpdLower',
      'hpdUpper',
      'mcseMean',
      'essBulk',
      'essTail',
      'rhat',
    ] as const;
    return [
      name,
      Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<
        keyof ParameterSummary,
        number | null
      >,
    ];
  });
  return {
    parameters: Object.fromEntries(entries),
    warnings: warnings.map(({ message, nextStep }) => `${message} ${nextStep}`),
  };
}
