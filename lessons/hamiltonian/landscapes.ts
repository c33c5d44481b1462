// The two-dimensional targets that the trajectories are drawn on.
import {
  type Axis,
  choice,
  contourLines,
  core,
  type Functions,
  type Layer,
  type Point,
} from '#workbook';

type Target = Parameters<Functions['targetGrid']>[0];

interface Shape {
  target: Target;
  x: [number, number];
  y: [number, number];
  start: Point;
}

const shapes = {
  ridge: {
    target: { kind: 'correlated', correlation: 0.95 },
    x: [-3, 3],
    y: [-3, 3],
    start: { x: -1.5, y: -1.1 },
  },
  banana: {
    target: { kind: 'curved', curvature: 0.6 },
    x: [-3.5, 3.5],
    y: [-2.5, 4.5],
    start: { x: -1.6, y: 1.2 },
  },
  funnel: {
    target: { kind: 'funnel', spread: 3 },
    x: [-8, 8],
    y: [-8, 8],
    start: { x: 0.3, y: -1 },
  },
} satisfies Record<string, Shape>;

export const shapeControl = choice({
  label: 'Target',
  value: 'ridge',
  options: { ridge: 'Ridge', banana: 'Banana', funnel: 'Funnel' },
});

export interface Landscape {
  target: Target;
  start: Point;
  x: Axis;
  y: Axis;
  contours: Layer[];
}

const drawn = new Map<string, Landscape>();

export function landscape(name: keyof typeof shapes): Landscape {
  const { target, x, y, start }: Shape = shapes[name];
  const result = drawn.get(name) ?? {
    target,
    start,
    x: { label: 'θ₁', min: x[0], max: x[1] },
    y: { label: 'θ₂', min: y[0], max: y[1] },
    contours: contourLines(
      core.densityContours(core.targetGrid(target, { x, y, points: 161 }), [0.95, 0.8, 0.5]),
      {
        role: 'posterior',
        label: 'Target',
      },
    ),
  };
  drawn.set(name, result);
  return result;
}
