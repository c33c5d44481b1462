const identities = new WeakMap<object, number>();
let count = 0;

function identity(object: object): number {
  const known = identities.get(object) ?? ++count;
  identities.set(object, known);
  return known;
}

/** Text that is equal for equal jobs. Long arrays count by identity, to keep this quick. */
export function jobKey(job: unknown): string {
  return JSON.stringify(job, (_, value: unknown) => {
    if (value instanceof Float64Array) {
      return value.length > 500
        ? `${identity(value.buffer)}+${value.byteOffset}:${value.length}`
        : [...value];
    }
    if (Array.isArray(value) && value.length > 500) return `${identity(value)}`;
    return typeof value === 'number' && !Number.isFinite(value) ? `${value}` : value;
  });
}
