/** Positions evenly spread along a logarithmic axis, enough for a smooth curve. */
export function logSpaced({ min, max }: { min: number; max: number }): number[] {
  const steps = 60;
  return Array.from({ length: steps + 1 }, (_, i) => min * (max / min) ** (i / steps));
}
