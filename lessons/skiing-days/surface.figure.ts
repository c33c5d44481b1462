import {
  at,
  chart,
  core,
  evenly,
  figure,
  format,
  handle,
  heat,
  type Layer,
  type Precisions,
  points,
  slider,
  stats,
  toggle,
} from '#workbook';
import {
  bands,
  controls,
  daysAxis,
  dots,
  type Model,
  polynomial,
  yearAxis,
  yearsOver,
} from './model.ts';

const depth = 16;
const limits = [1e-100, 1e100] as const;

function surface(model: Model, best: Precisions, top: number): Layer {
  const x = evenly(-3.5, 3, 56).map((power) => best.alpha * 10 ** power);
  const y = evenly(-0.5, 0.5, 36).map((power) => best.beta * 10 ** power);
  return heat(
    { x, y, z: core.evidenceSurface(model, x, y) },
    {
      role: 'likelihood',
      label: `Log evidence, in steps of ${depth / 8}`,
      levels: { lower: top - depth, upper: top },
    },
  );
}

/** Dragging α and β leaves the map as it is, and painting it is most of a redraw. */
let painted: { key: string; layer: Layer } | undefined;

export default figure({
  controls: {
    alpha: slider({ label: 'Prior α', value: 0.004, min: 1e-7, max: 1, log: true, limits }),
    beta: slider({ label: 'Noise β', value: 0.002, min: 1e-4, max: 0.01, log: true, limits }),
    best: toggle({ label: 'Go to the maximum', value: false }),
    degree: { ...controls.degree, more: true },
    origin: { ...controls.origin, more: true },
    winters: controls.winters,
  },
  view({ alpha, beta, best, degree, origin, winters }, { set }) {
    const model = polynomial(winters, degree, origin);
    const years = yearsOver(winters);
    const top = core.fitRegression(model, years);
    const fit = best ? top : core.fitRegression(model, years, { alpha, beta });
    const key = JSON.stringify([degree, origin, top.precisions, top.logEvidence]);
    if (painted?.key !== key) {
      painted = { key, layer: surface(model, top.precisions, top.logEvidence) };
    }
    const round = (value: number): number => Number(value.toPrecision(2));
    return [
      chart({
        title: 'The evidence for each α and β',
        description: 'A map of the log evidence. Its one hill is narrow in β and long in α.',
        width: 'half',
        x: { label: 'Prior precision α', log: true },
        y: { label: 'Noise precision β', log: true },
        layers: [
          painted.layer,
          points(
            { x: [top.precisions.alpha], y: [top.precisions.beta] },
            { role: 'exact', label: 'Maximum', hollow: true },
          ),
          points({ x: [fit.precisions.alpha], y: [fit.precisions.beta] }, { role: 'series2' }),
          handle(
            { x: fit.precisions.alpha, y: fit.precisions.beta },
            {
              role: 'series2',
              text: 'Your α and β',
              onDrag: ({ x, y }) => set({ alpha: round(x), beta: round(y), best: false }),
            },
          ),
        ],
      }),
      chart({
        title: 'The fit that they give',
        description: 'The winters with the posterior trend and the predictive band.',
        width: 'half',
        x: yearAxis,
        y: daysAxis,
        layers: [...bands(years, fit), dots(winters)],
      }),
      stats(
        ['α', fit.precisions.alpha, 'prior'],
        ['β', fit.precisions.beta],
        ['Noise sd', fit.noiseSd],
        degree === 1 && ['Slope per year', at(fit.mean, 1), 'posterior'],
        ['Log evidence', format(fit.logEvidence, 6), 'likelihood'],
      ),
    ];
  },
});
