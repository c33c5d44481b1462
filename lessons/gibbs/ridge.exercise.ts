import { core, exercise, picker } from '#workbook';

export default exercise({
  given: { correlation: 0.95, interval: 100 },
  vary(seed) {
    const pick = picker(seed);
    return { correlation: pick(0.6, 0.8, 0.9, 0.98), interval: pick(5, 10, 20, 50) };
  },
  solve({ correlation, interval }) {
    const target = { kind: 'correlated', correlation } as const;
    const { lagOne, sweepsPerDraw } = core.correlatedThinning(target, 1);
    return {
      lagOne,
      sweepsPerDraw,
      ratio: core.correlatedThinning(target, interval).varianceRatio,
    };
  },
  mistakes({ correlation, interval }) {
    const halfSweep = { kind: 'correlated', correlation: Math.sqrt(correlation) } as const;
    const once = 'That has φ = ρ. A sweep has two moves, and each multiplies by ρ.';
    return {
      lagOne: [[correlation, once]],
      sweepsPerDraw: [[core.correlatedThinning(halfSweep, 1).sweepsPerDraw, once]],
      ratio: [
        [core.correlatedThinning(halfSweep, interval).varianceRatio, once],
        [interval, 'That would be so for independent draws. These were worth less than one each.'],
      ],
    };
  },
});
