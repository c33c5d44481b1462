import {
  chart,
  core,
  density,
  figure,
  type Law,
  list,
  points,
  series,
  table,
  toggle,
} from '#workbook';

const noise = { kind: 'normal', sd: 1 } as const;
const prior = { kind: 'normal', mean: 2, sd: 3 } as const;
const jointPrior = { mean: 2, count: 0.1, shape: 1, scale: 0.5 };

function fit(data: readonly number[], unknown: boolean): { posterior: Law; logEvidence: number } {
  if (!unknown) return core.update(prior, noise, data);
  const { mean, logEvidence } = core.updateNormal(jointPrior, data);
  return { posterior: mean, logEvidence };
}

export default figure({
  controls: {
    first: list({ label: 'Sample A', value: [5.6, 5.9, 6, 6.1, 6.4], minRows: 1 }),
    second: list({ label: 'Sample B', value: [3.5, 4.2, 6.3, 7.1, 8.9], minRows: 1 }),
    unknown: toggle({ label: 'σ is unknown too', value: false }),
  },
  view({ first, second, unknown }) {
    const samples = [first, second].map((data, i) => ({
      data,
      name: i === 0 ? 'A' : 'B',
      role: series(i),
      ...fit(data, unknown),
    }));
    return [
      chart({
        title: 'The readings',
        width: 'half',
        description: 'Each sample as a row of dots.',
        x: { label: 'Reading' },
        y: { label: '', names: ['B', 'A'] },
        layers: samples.map(({ data, role }, i) =>
          points({ x: data, y: data.map(() => 2 - i) }, { role, size: 4.5 }),
        ),
      }),
      chart({
        title: 'The posteriors',
        width: 'half',
        description:
          'The posterior from each sample. With σ known, samples of one size and mean give the same curve.',
        x: { label: 'True value θ' },
        y: { label: 'Density' },
        layers: samples.map(({ posterior, role, name }, i) =>
          density(posterior, {
            role,
            label: name,
            ...(i === 0 ? { width: 5, opacity: 0.6 } : { dash: 'dashed' }),
          }),
        ),
      }),
      table({
        columns: ['Sample', 'n', 'Posterior mean', 'Posterior sd', 'Log evidence'],
        rows: samples.map(({ name, data, posterior, logEvidence }) => {
          const { mean, sd } = core.describe(posterior);
          return [name, data.length, mean, sd, logEvidence];
        }),
      }),
    ];
  },
});
