import {
  type Axis,
  choice,
  contourLines,
  core,
  type DensityContour,
  type Functions,
  type Law,
  type Layer,
  type Normal,
  slider,
  type Values,
} from '#workbook';

export type Target = Parameters<Functions['targetGrid']>[0];

/** A target on the plane, with what a picture of it needs. */
export interface Landscape {
  target: Target;
  x: [number, number];
  y: [number, number];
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

export function curved(curvature: number): Landscape {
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

/** The last contours found, since an animation asks for the same ones in every frame. */
let latest: { key: string; contours: DensityContour[] } | undefined;

/** The axes and the contours of a chart of the plane. */
export function backdrop({ target, x, y }: Landscape): { x: Axis; y: Axis; contours: Layer[] } {
  const key = JSON.stringify(target);
  if (latest?.key !== key)
    latest = {
      key,
      contours: core.densityContours(
        core.targetGrid(target, { x, y, points: 101 }),
        [0.97, 0.8, 0.4],
      ),
    };
  const { contours } = latest;
  return {
    x: { label: 'θ₁', min: x[0], max: x[1] },
    y: { label: 'θ₂', min: y[0], max: y[1] },
    contours: contourLines(contours, { role: 'posterior', label: 'Target' }),
  };
}

/** The covariance of a proposal with this sd in every direction. */
export function round(sd: number): number[][] {
  return [
    [sd ** 2, 0],
    [0, sd ** 2],
  ];
}
