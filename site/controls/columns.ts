import { InputError } from '../engine/instantiate.ts';
import { format } from '../page/format.ts';
import type { Table } from '../tables/index.ts';
import { isMissing } from '../tables/numbers.ts';

const supports = {
  real: { holds: (y: number) => Math.abs(y) <= 1e15, words: 'a number of size at most 10¹⁵' },
  positive: { holds: (y: number) => y > 0 && y <= 1e15, words: 'positive and at most 10¹⁵' },
  nonNegative: { holds: (y: number) => y >= 0 && y <= 1e15, words: 'from 0 to 10¹⁵' },
  count: {
    holds: (y: number) => y >= 0 && y <= 1e9 && Number.isInteger(y),
    words: 'a whole number from 0 to 10⁹',
  },
  binary: { holds: (y: number) => y === 0 || y === 1, words: '0 or 1 (or no or yes)' },
};

/** A variable that a figure takes from the student's data. */
export interface Variable {
  label: string;
  support?: keyof typeof supports;
  /** Further beginnings of headings that mean this variable, in lower case. */
  headings?: readonly string[];
}

export function checkSupport(
  values: readonly number[],
  { label, support = 'real' }: Variable,
  rowOf: (index: number) => string,
): void {
  const { holds, words } = supports[support];
  const bad = values.findIndex((value) => !Number.isFinite(value) || !holds(value));
  if (bad >= 0) {
    throw new InputError(
      `${rowOf(bad)}: “${label}” must be ${words}, not ${format(values[bad], 10)}.`,
    );
  }
}

/** The column for each variable: one with its name, or else the next unclaimed one that fits. */
export function guessColumns(table: Table, variables: [string, Variable][]): number[] {
  const names = table.columns.map(({ name }) => name.toLowerCase());
  const named = variables.map(([key, { label, headings = [] }]) => {
    const exact = names.findIndex((name) =>
      [key.toLowerCase(), label.toLowerCase()].includes(name),
    );
    return exact >= 0
      ? exact
      : names.findIndex((name) => headings.some((start) => name.startsWith(start)));
  });
  const numeric = [...table.columns.keys()].filter(
    (i) => table.columns[i]?.numeric && !named.includes(i),
  );
  const missing = named.filter((index) => index < 0).length;
  // With columns to spare, the first ones are usually a row number or a date.
  const free = numeric.slice(Math.max(0, numeric.length - missing));
  return named.map((index) => (index >= 0 ? index : (free.shift() ?? -1)));
}

/** The chosen columns, without the rows where one of them is missing. */
export function takeColumns(
  table: Table,
  variables: Variable[],
  chosen: number[],
): { values: number[][]; dropped: number } {
  const columns = variables.map(({ label }, i) => {
    const column = table.columns[chosen[i] ?? -1];
    if (!column) throw new InputError(`Choose a column of numbers for “${label}”.`);
    const word = column.text.findIndex(
      (cell, row) => Number.isNaN(column.values[row]) && !isMissing(cell),
    );
    if (word >= 0) {
      throw new InputError(
        `Row ${table.rows[word]}: “${column.text[word]?.slice(0, 40)}” in “${column.name}” is not a number.`,
      );
    }
    return column.values;
  });
  const kept = [...table.rows.keys()].filter((row) =>
    columns.every((one) => !Number.isNaN(one[row])),
  );
  const values = columns.map((column) => kept.map((row) => column[row] ?? Number.NaN));
  for (const [i, variable] of variables.entries()) {
    checkSupport(values[i] ?? [], variable, (index) => `Row ${table.rows[kept[index] ?? 0]}`);
  }
  return { values, dropped: table.rows.length - kept.length };
}
