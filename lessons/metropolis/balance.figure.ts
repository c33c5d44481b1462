import { bars, chart, core, figure, note, slider, stats, toggle } from '#workbook';

export default figure({
  controls: {
    height: slider({ label: 'Height of B, if A’s is 1', value: 3, min: 0.1, max: 10, log: true }),
    forth: slider({ label: 'Chance that A proposes B', value: 0.5, min: 0.05, max: 1, step: 0.05 }),
    back: slider({ label: 'Chance that B proposes A', value: 0.5, min: 0.05, max: 1, step: 0.05 }),
    hastings: toggle({ label: 'Use the Hastings ratio', value: false }),
  },
  presets: {
    Symmetric: { forth: 0.5, back: 0.5, hastings: false },
    Lopsided: { forth: 0.9, back: 0.2, hastings: false },
    Corrected: { forth: 0.9, back: 0.2, hastings: true },
  },
  view({ height, forth, back, hastings }) {
    const proposed = [forth, height * back] as const;
    const [out, home] = hastings ? proposed : ([1, height] as const);
    const chances = [
      core.acceptanceProbability(out, home),
      core.acceptanceProbability(home, out),
    ] as const;
    const accepted = [proposed[0] * chances[0], proposed[1] * chances[1]] as const;
    const balanced = Math.abs(accepted[0] - accepted[1]) < 1e-12;
    return [
      chart({
        title: 'Traffic between two points',
        description:
          'Bars for the moves that are proposed and accepted, from A to B and from B to A.',
        x: { label: '', names: ['A to B', 'B to A'] },
        y: { label: 'Moves for each visit to A', min: 0 },
        layers: [
          bars({ x: [1, 2], y: proposed }, { role: 'muted', label: 'Proposed', slot: [0, 2] }),
          bars(
            { x: [1, 2], y: accepted },
            { role: balanced ? 'posterior' : 'wrong', label: 'Accepted', slot: [1, 2] },
          ),
        ],
      }),
      stats(['Chance of accepting A to B', chances[0]], ['Chance of accepting B to A', chances[1]]),
      balanced
        ? note('The two flows are equal, so the target stays as it is.', 'good')
        : note(
            `More flows into ${accepted[0] > accepted[1] ? 'B' : 'A'} than out of it, so the chain will be there too often.`,
            'warning',
          ),
    ];
  },
});
