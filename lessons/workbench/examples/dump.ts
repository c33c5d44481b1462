type Value = number | readonly number[] | readonly (readonly number[])[];

const list = (values: readonly number[]): string =>
  values.map((value) => (Number.isNaN(value) ? 'NA' : value)).join(', ');

function spell(value: Value): string {
  if (typeof value === 'number') return `${value}`;
  const [row] = value;
  if (typeof row !== 'object') return `c(${list(value.flat())})`;
  const rows = value.map((one) => list([one].flat())).join(',\n  ');
  return `matrix(c(\n  ${rows}\n), ncol = ${row.length}, byrow = TRUE)`;
}

/** Data as a student would type them in R. NaN is a missing value. */
export function dump(data: Record<string, Value>): string {
  return Object.entries(data)
    .map(([name, value]) => `${name} <- ${spell(value)}`)
    .join('\n');
}
