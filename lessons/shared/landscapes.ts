import {
  type Axis,
  choice,
  contourLines,
  core,
  type Law,
  type Layer,
  type Normal,
  slider,
  type Values,
} from '#workbook';
import { cached } from './cached.ts';
import { diagonal } from './matrices.ts';
import type { Target } from './points.ts';

/** A target on the plane, and the part of it to show. */
export interface View {
  target: Target;
  x: [number, number];
  y: [number, number];
}

export interface Landscape extends View {
  /** The coordinate whose exact distribution is known, and that distribution. */
  watched: { index: number; name: string; law: Law };
}

const normal = (mean: number, sd: number): Normal => ({ kind: 'normal', mean, sd });
const across = (law: Law): Landscape['watched'] => ({ index: 0, name: 'θ₁', law });

export function correlated(correlation: number): Landscape {
  return {
    target: { kind: 'correlated', correlation },
    x: [-5.5, 5.5],
    y: [-3.7, 3.7],
    watched: across(normal(0, 1)),
  };
}

function curved(curvature: number): Landscape {
  return {
    target: { kind: 'curved', curvature },
    x: [-5.5, 5.5],
    y: [-2 - curvature, 2 + 8 * curvature],
    watched: across(normal(0, 1)),
  };
}

export function twoModes(separation: number): Landscape {
  const [weight, half] = [0.7, separation / 2];
  const law = {
    kind: 'mixture',
    weights: [1 - weight, weight],
    components: [normal(-half, 1), normal(half, 1)],
  } as const;
  return {
    target: { kind: 'twoModes', separation, weight },
    x: [-half - 4, half + 4],
    y: [-4.5, 4.5],
    watched: across(law),
  };
}

export function funnel(spread: number): Landscape {
  const reach = 3 + spread ** 2;
  return {
    target: { kind: 'funnel', spread },
    x: [-reach, reach],
    y: [-3 * spread, 3 * spread],
    watched: { index: 1, name: 'θ₂', law: normal(0, spread) },
  };
}

export const landscapeControls = {
  target: choice({
    label: 'Target',
    value: 'correlated',
    options: {
      correlated: 'Correlated',
      curved: 'Curved',
      twoModes: 'Two modes',
      funnel: 'Funnel',
    },
  }),
  correlation: slider({ label: 'Correlation', value: 0.7, min: -0.99, max: 0.99, step: 0.01 }),
  curvature: slider({ label: 'Curvature', value: 0.7, min: 0, max: 2, step: 0.05 }),
  separation: slider({ label: 'Separation', value: 6, min: 0, max: 14, step: 0.5 }),
  spread: slider({ label: 'Sd of θ₂', value: 2.5, min: 0.5, max: 3, step: 0.1 }),
};

type Chosen = Values<typeof landscapeControls>;

/** Only the chosen target's own slider shows. */
export function ownSlider({
  target,
}: Pick<Chosen, 'target'>): Record<Exclude<keyof Chosen, 'target'>, { hidden: boolean }> {
  return {
    correlation: { hidden: target !== 'correlated' },
    curvature: { hidden: target !== 'curved' },
    separation: { hidden: target !== 'twoModes' },
    spread: { hidden: target !== 'funnel' },
  };
}

export function landscapeOf(values: Chosen): Landscape {
  return {
    correlated: correlated(values.correlation),
    curved: curved(values.curvature),
    twoModes: twoModes(values.separation),
    funnel: funnel(values.spread),
  }[values.target];
}

const contoursOf = cached(({ target, x, y }: View, points: number, masses: number[]) =>
  core.densityContours(core.targetGrid(target, { x, y, points }), masses),
);

export interface Backdrop {
  x: Axis;
  y: Axis;
  contours: Layer[];
}

/** The axes of a chart of the plane, and contours that hold these masses. */
export function backdrop(
  { target, x, y }: View,
  points = 101,
  masses = [0.97, 0.8, 0.4],
): Backdrop {
  const contours = contoursOf({ target, x, y }, points, masses);
  return {
    x: { label: 'θ₁', min: x[0], max: x[1] },
    y: { label: 'θ₂', min: y[0], max: y[1] },
    contours: contourLines(contours, { role: 'posterior', label: 'Target' }),
  };
}

/** The covariance of a proposal with this sd in every direction. */
export function round(sd: number): number[][] {
  return diagonal([sd ** 2, sd ** 2]);
}
