// The two-dimensional targets that the trajectories are drawn on.
import { choice, type Point } from '#workbook';
import { type Backdrop, backdrop, type View } from '../shared/landscapes.ts';

interface Shape extends View {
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

export function landscape(name: keyof typeof shapes): Backdrop & Pick<Shape, 'target' | 'start'> {
  const shape: Shape = shapes[name];
  return { ...shape, ...backdrop(shape, 161, [0.95, 0.8, 0.5]) };
}
