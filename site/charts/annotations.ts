// The marks that point at something. None of them moves an axis.
import type { Mark, Point, Range } from './mark.ts';
import type { Style } from './style.ts';

const passive = { xs: [], ys: [], data: () => ({}) };

/** A line across the chart at an x or a y, with `text` written beside it. */
export function rule({ x, y }: Partial<Point>, style: Style & { text?: string }): Mark {
  return {
    ...passive,
    style,
    swatch: 'line',
    data: () => ({ ...(x !== undefined && { x: [x] }), ...(y !== undefined && { y: [y] }) }),
    paint(pen) {
      const { left, right, top, bottom } = pen.area;
      if (x !== undefined) pen.stroke(pen.x(x), top, pen.x(x), bottom);
      if (y !== undefined) pen.stroke(left, pen.y(y), right, pen.y(y));
      if (!style.text) return;
      if (x !== undefined) pen.write(style.text, pen.x(x) + 6, top, 'left');
      else pen.write(style.text, right, pen.y(y ?? 0) - 18, 'right');
    },
  };
}

/** A stretch of the x axis, shaded from top to bottom. */
export function span({ lower, upper }: Range, style: Style): Mark {
  return {
    ...passive,
    style,
    swatch: 'box',
    data: () => ({ x: [lower], xEnd: [upper] }),
    paint(pen) {
      pen.fillWith(0.14);
      pen.context.fillRect(
        pen.x(lower),
        pen.area.top,
        pen.x(upper) - pen.x(lower),
        pen.area.height,
      );
    },
  };
}

/** Intervals drawn as bars just above the x axis; `row` stacks them, from 0. */
export function intervals(pieces: readonly Range[], style: Style & { row?: number }): Mark {
  return {
    ...passive,
    style: { width: 3, dash: 'solid', ...style },
    swatch: 'line',
    data: () => ({ x: pieces.map(({ lower }) => lower), xEnd: pieces.map(({ upper }) => upper) }),
    paint(pen) {
      const y = pen.area.bottom - 10 - 14 * (style.row ?? 0);
      for (const { lower, upper } of pieces) {
        pen.stroke(pen.x(lower), y, pen.x(upper), y);
        for (const end of [lower, upper]) pen.stroke(pen.x(end), y - 5, pen.x(end), y + 5);
      }
    },
  };
}

/** Words just above a point. */
export function label(
  text: string,
  { x, y }: Point,
  style: Style & { align?: 'left' | 'center' | 'right' },
): Mark {
  return {
    ...passive,
    style,
    swatch: 'dot',
    paint: (pen) => pen.write(text, pen.x(x), pen.y(y) - 12, style.align ?? 'center'),
  };
}

/**
 * A point to drag, or a line if it has only an x or a y. `onDrag` should `set` controls, which is
 * how the keyboard reaches the same values.
 */
export function handle(
  where: Partial<Point>,
  style: Style & { text: string; onDrag(to: Point): void },
): Mark {
  const free = where.x !== undefined && where.y !== undefined;
  const mark: Mark = free ? { ...passive, style, swatch: 'dot' } : rule(where, style);
  return { ...mark, grip: { ...where, label: style.text, onDrag: style.onDrag } };
}
