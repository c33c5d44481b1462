import {
  chart,
  type Layer,
  type Panels,
  points,
  type Range,
  type Repetitions,
  type Role,
  segments,
} from '#workbook';

/** The stretch of the axis that holds every interval and every true value of these runs. */
export function extent(...runs: Repetitions[]): Range {
  const values = runs.flatMap(({ experiments }) =>
    experiments.flatMap(({ truth, interval }) => [truth, interval.lower, interval.upper]),
  );
  return { lower: Math.floor(Math.min(...values)), upper: Math.ceil(Math.max(...values)) };
}

/** One interval to a rung, with a dot at the true value that it was meant to catch. */
export function ladder(
  title: string,
  { experiments, hits }: Repetitions,
  role: Role,
  range: Range,
): Panels[number] {
  const rungs = experiments.map((one, i) => ({ ...one, height: i + 1 }));
  const drawn = (covers: boolean): Layer => {
    const chosen = rungs.filter((rung) => rung.covers === covers);
    const y = chosen.map(({ height }) => height);
    const ends = {
      x: chosen.map(({ interval }) => interval.lower),
      xEnd: chosen.map(({ interval }) => interval.upper),
      y,
      yEnd: y,
    };
    return segments(
      ends,
      covers
        ? { role, label: 'Hit', dash: 'solid', width: 1.5, opacity: 0.7 }
        : { role: 'wrong', label: 'Miss', width: 3 },
    );
  };
  return chart({
    title: `${title}: ${hits} hits in ${experiments.length}`,
    width: 'half',
    description: `${experiments.length} intervals, of which ${hits} contain the true value.`,
    x: { label: 'θ', min: range.lower, max: range.upper },
    y: { label: 'Experiment', min: 0, max: experiments.length + 1, bare: true },
    layers: [
      drawn(true),
      drawn(false),
      points(
        { x: rungs.map(({ truth }) => truth), y: rungs.map(({ height }) => height) },
        { role: 'exact', label: 'True θ', size: 2 },
      ),
    ],
  });
}
