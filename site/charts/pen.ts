import type { ChartArea, Scale } from 'chart.js';
import { colour, dashOf, fontFamily, type Style } from './style.ts';

/** A canvas set up for one mark's style, with the chart's scales. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly area: ChartArea,
    private readonly scales: Record<string, Scale>,
    private readonly style: Style,
  ) {
    context.strokeStyle = colour(style.role, style.opacity);
    context.lineWidth = style.width ?? 1.5;
    context.setLineDash(dashOf(style));
  }

  x(value: number): number {
    return this.pixel('x', value);
  }

  y(value: number): number {
    return this.pixel('y', value);
  }

  /** Values far outside the chart, or at zero on a log axis, land where a canvas can still draw. */
  private pixel(axis: string, value: number): number {
    const scale = this.scales[axis];
    if (!scale) return Number.NaN;
    const shown = scale.type === 'logarithmic' && value <= 0 ? scale.min / 1e6 : value;
    return Math.min(3e4, Math.max(-3e4, scale.getPixelForValue(shown)));
  }

  /** `opacity` applies unless the style has its own. */
  fillWith(opacity: number): void {
    this.context.fillStyle = colour(this.style.role, this.style.opacity ?? opacity);
  }

  stroke(x1: number, y1: number, x2: number, y2: number): void {
    this.context.beginPath();
    this.context.moveTo(x1, y1);
    this.context.lineTo(x2, y2);
    this.context.stroke();
  }

  /** Text at a pixel, kept inside the chart and legible over whatever lies beneath. */
  write(text: string, x: number, y: number, align: 'left' | 'center' | 'right'): void {
    const { context, area } = this;
    context.font = `600 13px ${fontFamily}`;
    context.textBaseline = 'middle';
    context.textAlign = 'left';
    const { width } = context.measureText(text);
    const wanted = x - width * { left: 0, center: 0.5, right: 1 }[align];
    const left = Math.max(area.left + 2, Math.min(area.right - width - 2, wanted));
    const middle = Math.max(area.top + 8, Math.min(area.bottom - 8, y));
    context.setLineDash([]);
    context.lineJoin = 'round';
    context.lineWidth = 4;
    context.strokeStyle = colour('card', 0.85);
    context.strokeText(text, left, middle);
    context.fillStyle = colour(this.style.role === 'muted' ? 'soft' : this.style.role);
    context.fillText(text, left, middle);
  }
}
