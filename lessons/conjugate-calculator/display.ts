import {
  bars,
  chart,
  core,
  custom,
  density,
  formatSet,
  html,
  type Law,
  type Panels,
  type Quantity,
  stats,
  table,
} from '#workbook';
import { nameOf } from '../shared/laws.ts';
import type { Results, Unknown } from './results.ts';

/** Whether the axes can hold `law` as well without squeezing `main` into a spike. */
function fitsBeside(law: Law, main: Law): boolean {
  const [both, alone] = [core.plotRange([law, main]), core.plotRange([main])];
  return both.upper - both.lower < 3.5 * (alone.upper - alone.lower);
}

function beliefChart(
  { name, prior, likelihood, posterior }: Unknown,
  mass: number,
): Panels[number] {
  return chart({
    width: 'half',
    description: `The prior, the likelihood and the posterior of: ${name}.`,
    x: { label: name },
    y: { label: 'Density' },
    layers: [
      density(prior, { role: 'prior', label: 'Prior', fit: fitsBeside(prior, posterior) }),
      likelihood &&
        density(likelihood, {
          role: 'likelihood',
          label: 'Likelihood',
          fit: fitsBeside(likelihood, posterior),
        }),
      density(posterior, {
        role: 'posterior',
        label: 'Posterior',
        shade: core.highestDensity(posterior, mass).pieces,
      }),
    ],
  });
}

function nextChart(next: Results['next']): Panels[number] {
  const before = { role: 'prior', label: 'Before the data', slot: [0, 2] } as const;
  const after = { role: 'predictive', label: 'After', slot: [1, 2] } as const;
  const shared = {
    width: 'half',
    description: 'The distribution of the next observation, before and after the data.',
  } as const;
  if ('categories' in next) {
    const x = [...next.after.keys()].map((i) => i + 1);
    const layers = [bars({ x, y: next.before }, before), bars({ x, y: next.after }, after)];
    return chart({
      ...shared,
      x: { label: 'Category of the next observation', names: x.map(String) },
      y: { label: 'Probability' },
      layers,
    });
  }
  const { discrete } = core.describe(next.after);
  return chart({
    ...shared,
    x: { label: 'Next observation', whole: discrete },
    y: { label: discrete ? 'Probability' : 'Density' },
    layers: [
      density(next.before, { ...before, fit: fitsBeside(next.before, next.after) }),
      density(next.after, after),
    ],
  });
}

function summary(name: string, law: Law, mass: number): Quantity[] {
  const { mean, sd, median } = core.describe(law);
  return [
    name,
    mean,
    sd,
    median,
    formatSet(core.equalTailed(law, mass).pieces),
    formatSet(core.highestDensity(law, mass).pieces),
  ];
}

/** The charts and numbers for a solved pair. The shading and the intervals have this `mass`. */
export function display({ unknowns, next, logEvidence }: Results, mass: number): Panels {
  const named = unknowns.flatMap(({ name, prior, posterior }): [string, Law][] => {
    const of = unknowns.length > 1 ? `${name}, ` : '';
    return [
      [`${of}prior`, prior],
      [`${of}posterior`, posterior],
    ];
  });
  if (!('categories' in next)) named.push(['next observation', next.after]);
  const laws = named.map(([name, law]) => ({
    name: name.replace(/^./, (first) => first.toUpperCase()),
    law,
  }));
  return [
    ...unknowns.map((unknown) => beliefChart(unknown, mass)),
    nextChart(next),
    custom(
      {},
      ...laws.map(({ name, law }) => html('div', {}, html('strong', {}, `${name}. `), nameOf(law))),
    ),
    table({
      columns: ['', 'Mean', 'Sd', 'Median', 'Equal tails', 'Highest density'],
      rows: laws.map(({ name, law }) => summary(name, law, mass)),
    }),
    stats(['Log evidence', logEvidence]),
  ];
}
