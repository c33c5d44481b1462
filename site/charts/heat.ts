import { at, type Mark, type Numbers, type Range } from './mark.ts';
import { colour, type Style } from './style.ts';

export interface Surface {
  /** Evenly spaced along their axes, and increasing. */
  x: Numbers;
  y: Numbers;
  /** `z[j][i]` is the height at `x[i]`, `y[j]`, as the core gives a matrix with a row for each x. */
  z: readonly Numbers[];
}

const side = 320;
const bands = 8;
const images = new WeakMap<object, { key: string; image: HTMLCanvasElement }>();

/** Interpolates the grid and cuts it into bands, which reads like a contour map. */
function render({ x, y, z }: Surface, ink: string, levels: Range | undefined): HTMLCanvasElement {
  const highest = Math.max(...z.map((row) => Math.max(...row.filter(Number.isFinite))));
  const { lower, upper } = levels ?? { lower: 0, upper: highest };
  const pixels = new ImageData(side, side);
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((i) =>
    Number.parseInt(ink.slice(i, i + 2), 16),
  );
  for (let row = 0; row < side; row++) {
    const v = (1 - (row + 0.5) / side) * (y.length - 1);
    const [below = [], above = []] = z.slice(Math.floor(v));
    for (let column = 0; column < side; column++) {
      const u = ((column + 0.5) / side) * (x.length - 1);
      const [i, s, t] = [Math.floor(u), u % 1, v % 1];
      const height =
        (1 - t) * ((1 - s) * at(below, i) + s * at(below, i + 1)) +
        t * ((1 - s) * at(above, i) + s * at(above, i + 1));
      const level = Math.min(bands, Math.ceil((bands * (height - lower)) / (upper - lower) - 0.1));
      const start = 4 * (row * side + column);
      pixels.data[start] = red;
      pixels.data[start + 1] = green;
      pixels.data[start + 2] = blue;
      pixels.data[start + 3] = (255 * level) / bands;
    }
  }
  const image = Object.assign(document.createElement('canvas'), { width: side, height: side });
  image.getContext('2d')?.putImageData(pixels, 0, 0);
  return image;
}

/** A surface in bands of one colour, from zero to its highest point or else across `levels`. */
export function heat(surface: Surface, style: Style & { levels?: Range }): Mark {
  const { x, y, z } = surface;
  return {
    style,
    swatch: 'box',
    xs: [x],
    ys: [y],
    data: () => ({
      x: z.flatMap(() => [...x]),
      y: z.flatMap((row, j) => [...row].fill(at(y, j))),
      value: z.flatMap((row) => [...row]),
    }),
    paint(pen) {
      const key = JSON.stringify([colour(style.role), style.levels]);
      const known = images.get(z);
      const image =
        known?.key === key ? known.image : render(surface, colour(style.role), style.levels);
      images.set(z, { key, image });
      const [left, top] = [pen.x(at(x, 0)), pen.y(at(y, y.length - 1))];
      pen.context.globalAlpha = style.opacity ?? 0.7;
      pen.context.drawImage(
        image,
        left,
        top,
        pen.x(at(x, x.length - 1)) - left,
        pen.y(at(y, 0)) - top,
      );
    },
  };
}
