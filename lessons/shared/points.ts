import { at, core, type Functions, type Numbers } from '#workbook';

export type Target = Parameters<Functions['targetLogDensity']>[0];

export function logDensityAt(target: Target, point: Numbers): number {
  const columns = Array.from(point, (value) => [value]);
  return at(core.targetLogDensity(target, columns), 0);
}

/** Two coordinates of each place, as a chart takes them. */
export function project(
  places: readonly Numbers[],
  [first, second]: readonly [number, number] = [0, 1],
): { x: number[]; y: number[] } {
  return {
    x: places.map((place) => at(place, first)),
    y: places.map((place) => at(place, second)),
  };
}
