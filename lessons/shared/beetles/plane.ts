// The posterior of two of the three parameters, as a backdrop for a sampler.
import {
  type Axis,
  type Compute,
  choice,
  contourLines,
  core,
  type DoseResponse,
  type DoseResponsePosterior,
  type Layer,
} from '#workbook';
import { names } from './model.ts';

export const pairControl = choice({
  label: 'Plane',
  value: 'outer',
  options: { first: 'μ and log σ', outer: 'μ and log m₁', last: 'log σ and log m₁' },
});

const pairs = { first: [0, 1], outer: [0, 2], last: [1, 2] } as const;

export interface Plane {
  exact: DoseResponsePosterior;
  axes: readonly [number, number];
  x: Axis;
  y: Axis;
  /** Outlines that hold 50%, 90% and 99% of the posterior. */
  contours: Layer[];
}

export async function planeOf(
  target: DoseResponse,
  pair: keyof typeof pairs,
  compute: Compute,
): Promise<Plane> {
  const exact = await compute.doseResponsePosterior(target);
  const axes = pairs[pair];
  const reach = (j: number): [number, number] => {
    const { lower = 0, upper = 1 } = exact.marginals[j] ?? {};
    return [lower - 0.55 * (upper - lower), upper + 0.55 * (upper - lower)];
  };
  const [x, y] = [reach(axes[0]), reach(axes[1])];
  const grid = await compute.doseResponseGrid(target, axes, { x, y, points: 70 });
  return {
    exact,
    axes,
    x: { label: names[axes[0]] ?? '', min: x[0], max: x[1] },
    y: { label: names[axes[1]] ?? '', min: y[0], max: y[1] },
    contours: contourLines(core.densityContours(grid, [0.99, 0.9, 0.5]), {
      role: 'posterior',
      label: 'Posterior: 50%, 90%, 99%',
    }),
  };
}
