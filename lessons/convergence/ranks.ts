import { bars, chart, midpoints, type Panel, rule, series } from '#workbook';

/** Shows what `core.rankHistograms` gives, with the chains' bars side by side in each bin. */
export function rankChart(counts: Float64Array[]): Panel {
  const bins = counts[0]?.length ?? 1;
  const x = midpoints(0, 1, bins);
  const draws = counts[0]?.reduce((sum, count) => sum + count) ?? 0;
  return chart({
    title: 'Rank plot',
    description:
      'How many of each chain’s draws fall in each range of the ranks of all the draws. Chains that agree give bars of equal height.',
    height: 'short',
    x: {
      label: 'Rank among all the draws, from smallest to largest',
      min: 0,
      max: 1,
      percent: true,
    },
    y: { label: 'Draws', min: 0 },
    layers: [
      ...counts.map((y, chain) =>
        bars(
          { x, y },
          { role: series(chain), label: `Chain ${chain + 1}`, slot: [chain, counts.length] },
        ),
      ),
      rule({ y: draws / bins }, { role: 'exact', width: 1, dash: 'dashed', label: 'If all agree' }),
    ],
  });
}
