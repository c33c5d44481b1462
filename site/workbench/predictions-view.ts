import { points, segments } from '../charts/marks.ts';
import { core } from '../engine/core.ts';
import { chart, custom, note, type Panel, type Panels } from '../figures/panels.ts';
import { button, download, html } from '../page/dom.ts';
import { format } from '../page/format.ts';
import { explain } from '../page/notice.ts';
import { drawLines, type ParameterDraws } from '../tables/draws.ts';
import { allDraws, type Fit } from './fit.ts';
import { extentOf, outline } from './outline.ts';
import { menu } from './pickers.ts';

export interface PredictionChoices {
  variable?: string;
  /** "prior" or "posterior". */
  source?: string;
  /** A vector of the data, for the horizontal axis. */
  against?: string;
}

/** An observation, and simulations of what it might have been. */
interface Prediction {
  observed: number;
  /** Its place among the variable's elements, from 0. */
  place: number;
  simulated: ParameterDraws;
}

const storedValues = 4_000_000;
const shownIntervals = 400;
const replicates = 20;

async function predict(
  fit: Fit,
  variable: string,
  size: number,
  fromPrior: boolean,
): Promise<Prediction[]> {
  const { chains, draws: asked } = fit.request;
  const room = Math.max(
    replicates,
    Math.floor(storedValues / (size + fit.description.observations)),
  );
  const draws = Math.min(asked, 1000, Math.ceil(room / chains));
  const posterior = await fit.sideRun({ predictive: true, monitor: [variable], draws });
  const prior = fromPrior ? await fit.priorDraws([variable], Math.min(room, 4000)) : [];
  const byName = new Map((fromPrior ? prior : posterior).map((one) => [one.name, one]));
  const replicated = new Set(posterior.map(({ name }) => name));
  return posterior.flatMap(({ name, chains: [values] }, place) => {
    const copy = name.replace(variable, `${variable}.rep`);
    const simulated = replicated.has(copy) && byName.get(fromPrior ? name : copy);
    return simulated ? { observed: values?.[0] ?? Number.NaN, place, simulated } : [];
  });
}

function intervalChart(
  all: Prediction[],
  variable: string,
  axis: { name: string; values?: Float64Array },
): Panel {
  const stride = Math.ceil(all.length / shownIntervals);
  const shown = all.filter((_, i) => i % stride === 0);
  const x = shown.map(({ place }) => axis.values?.[place] ?? place + 1);
  const quantiles = shown.map(({ simulated }) => {
    const finite = allDraws(simulated).filter(Number.isFinite);
    return finite.length > 0 ? core.sampleQuantiles(finite, [0.025, 0.25, 0.75, 0.975]) : [];
  });
  const [lowest, low, high, highest] = [0, 1, 2, 3].map((k) =>
    quantiles.map((ends) => ends[k] ?? Number.NaN),
  );
  const width = shown.length > 100 ? 1.5 : shown.length > 30 ? 4 : 8;
  return chart({
    title:
      stride > 1
        ? `One observation in ${stride}, and its prediction`
        : 'Each observation and its prediction',
    description: `The observed ${variable} as dots, over the intervals in which the model expects them.`,
    height: 'tall',
    x: { label: axis.name, whole: !axis.values },
    y: { label: variable },
    layers: [
      segments(
        { x, xEnd: x, y: lowest ?? [], yEnd: highest ?? [] },
        { role: 'predictive', label: '95% of simulations', width, opacity: 0.3 },
      ),
      segments(
        { x, xEnd: x, y: low ?? [], yEnd: high ?? [] },
        { role: 'predictive', label: '50%', width, opacity: 0.75 },
      ),
      points(
        { x, y: shown.map(({ observed }) => observed) },
        { role: 'data', label: 'Observed', size: shown.length > 100 ? 2 : 3.5 },
      ),
    ],
  });
}

/** The data's distribution among those of simulated data sets; for counts, beside their average. */
async function overlayChart({ compute }: Fit, all: Prediction[], variable: string): Promise<Panel> {
  const observed = Float64Array.from(all, (one) => one.observed);
  const count = all[0]?.simulated.chains[0]?.length ?? 0;
  const sets = Array.from(
    { length: Math.min(count, Math.max(replicates, Math.floor(20_000 / all.length))) },
    (_, i) => i,
  );
  const simulated = sets.map((i) =>
    Float64Array.from(
      all,
      (one) => one.simulated.chains[0]?.[Math.floor((i * count) / sets.length)] ?? Number.NaN,
    ).filter(Number.isFinite),
  );
  const together = Float64Array.from(simulated.flatMap((set) => [...set]));
  const [own, theirs] = await Promise.all([
    extentOf(compute, observed, 0),
    extentOf(compute, together, 0.005),
  ]);
  const extent = {
    lower: Math.min(own.lower, theirs.lower),
    upper: Math.max(own.upper, theirs.upper),
    discrete: own.discrete && theirs.discrete,
  };
  const marks = extent.discrete
    ? [outline(compute, together, extent, { role: 'predictive', label: 'Simulated', slot: [1, 2] })]
    : simulated.slice(0, replicates).map((set) =>
        outline(compute, set, extent, {
          role: 'predictive',
          label: 'Simulated data sets',
          width: 1,
          opacity: 0.45,
        }),
      );
  return chart({
    title: 'Do simulated data look like the real data?',
    description: `The distribution of the observed ${variable} beside that of data simulated from the model.`,
    x: { label: variable, min: extent.lower, max: extent.upper, whole: extent.discrete },
    y: { label: extent.discrete ? 'Share of values' : 'Density', min: 0 },
    layers: await Promise.all([
      ...marks,
      outline(compute, observed, extent, { role: 'data', label: 'Observed', slot: [0, 2] }),
    ]),
  });
}

/** Data simulated from the prior or the posterior, against the data that were seen. */
export async function predictionsView(
  fit: Fit,
  choices: PredictionChoices,
  choose: (choices: PredictionChoices) => void,
): Promise<Panels> {
  const { variables } = fit.description;
  const given = new Map(fit.request.data.map((array) => [array.name, array]));
  const observed = variables.filter(
    ({ name, role, definitions }) =>
      (role === 'observed' || (role === 'unknown' && given.has(name))) &&
      !definitions.some((text) => /dinterval/.test(text)),
  );
  const variable = observed.find(({ name }) => name === choices.variable) ?? observed[0];
  if (!variable) return [note('The model has no observations to predict.')];
  const { name, dims } = variable;
  const size = dims.reduce((product, extent) => product * extent, 1);
  const covariates = [...given.values()].filter(
    (array) => array.name !== name && dims.length === 1 && size > 1 && array.values.length === size,
  );
  const against = covariates.find((array) => array.name === choices.against);
  const named = (items: { name: string }[]): [string, string][] =>
    items.map((item) => [item.name, item.name]);
  const source = choices.source ?? 'posterior';
  const menus = custom(
    {},
    html(
      'div',
      { class: 'picker' },
      menu(
        'Simulate from',
        [
          ['posterior', 'the posterior'],
          ['prior', 'the prior'],
        ],
        source,
        (value) => choose({ source: value }),
      ),
      observed.length > 1 &&
        menu('Variable', named(observed), name, (value) => choose({ variable: value })),
      covariates.length > 0 &&
        menu(
          'Plot against',
          [['', 'its number'], ...named(covariates)],
          against?.name ?? '',
          (value) => choose({ against: value }),
        ),
    ),
  );
  try {
    const all = await predict(fit, name, size, source === 'prior');
    if (all.length === 0) return [menus, note(`No observation of ${name} can be simulated.`)];
    const save = (): void =>
      download(
        `${fit.sheet.title} ${source} predictive`,
        'csv',
        new Blob([...drawLines(all.map(({ simulated }) => simulated))]),
      );
    return [
      menus,
      intervalChart(all, name, against ?? { name: `Observation, of ${format(size)}` }),
      all.length >= 7 && (await overlayChart(fit, all, name)),
      custom({}, button('Simulations as CSV', save)),
    ];
  } catch (error) {
    return [menus, note(explain(error), 'warning')];
  }
}
