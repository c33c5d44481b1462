import {
  choice,
  column,
  estimates,
  figure,
  formatEss,
  formatRhat,
  lagOne,
  percent,
  type Quantity,
  seed,
  table,
} from '#workbook';
import { names, parameterOptions, setupControls, setupOf } from '../shared/beetles/model.ts';
import { bySampler, contest, type Entry, exerciseRules } from './contest.ts';

function row({ name, inflation, acceptance, summaries, draws }: Entry, j: number): Quantity[] {
  const heading = `${name}, c = ${inflation}`;
  const summary = summaries[j];
  if (!summary || summary.stuckChains.length > 0) {
    return [
      heading,
      `Chain ${summary?.stuckChains.join(', ')} is stuck`,
      ...Array<string>(6).fill('–'),
    ];
  }
  const { lower, median, upper } = estimates(summary);
  return [
    heading,
    percent(acceptance),
    lagOne(column(draws, j)),
    formatEss(summary.essBulk),
    formatRhat(summary.rhat),
    lower,
    median,
    upper,
  ];
}

export default figure({
  controls: {
    parameter: choice({ label: 'Parameter', value: '0', options: parameterOptions }),
    from: choice({
      label: 'Start the chains',
      value: 'apart',
      options: { apart: 'Far apart', together: 'All at start 1' },
    }),
    seed: seed(),
    ...setupControls,
  },
  async view(values, tools) {
    const j = Number(values.parameter);
    const setup = await setupOf(values, tools.compute);
    const [first = []] = setup.starts;
    const starts = setup.starts.map((start) => (values.from === 'apart' ? start : first));
    const rules = {
      ...exerciseRules,
      starts,
      seed: values.seed,
      centre: values.automatic ? first : undefined,
    };
    const entries = bySampler(await contest(setup, rules, tools)).flat();
    return [
      table({
        title: `Results for ${names[j]}`,
        columns: ['', 'Accepted', 'Lag 1', 'ESS', 'R-hat', '2.5%', 'Median', '97.5%'],
        rows: entries.map((entry) => row(entry, j)),
      }),
    ];
  },
});
