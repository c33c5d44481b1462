import type { beetles } from '#data/beetles.ts';
import { at, type Layer, type Numbers, points } from '#workbook';

/** A dot for the share killed at each dose. */
export function observed({ doses, killed, exposed }: Record<keyof typeof beetles, Numbers>): Layer {
  return points(
    { x: doses, y: killed.map((count, i) => count / at(exposed, i)) },
    { role: 'data', size: 4.5, label: 'Observed' },
  );
}
