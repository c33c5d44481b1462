/** Positions evenly spread along a logarithmic axis, enough for a smooth curve. */
export function logSpaced({ min, max }: { min: number; max: number }): number[] {
  const steps = 60;
  return Array.from({ length: steps + 1 }, (_, i) => min * (max / min) ** (i / steps));
}

/** `count` positions at equal steps, both ends included. */
export function evenly(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
}

/** The centres of `count` equal parts, which keep clear of a pole at either end. */
export function midpoints(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => from + ((to - from) * (i + 0.5)) / count);
}

export function wholeNumbers(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}
