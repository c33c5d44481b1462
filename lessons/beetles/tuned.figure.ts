import { figure, slider } from '#workbook';
import { matrixTable, scaled } from './matrices.ts';
import { names, setupControls, setupOf } from './model.ts';
import { burnInWithin, inflationControl, report, reportControls } from './report.ts';
import { course, estimateCovariance, randomWalk } from './runs.ts';

export default figure({
  controls: {
    ...reportControls,
    burnIn: { ...reportControls.burnIn, value: course.burnIn },
    inflation: inflationControl,
    firstBurnIn: slider({
      label: 'Burn-in of the first run',
      value: course.firstBurnIn,
      min: 0,
      max: 9000,
      whole: true,
      step: 50,
    }),
    ...setupControls,
  },
  presets: {
    'Exercise 9': { inflation: 2, burnIn: course.burnIn, firstBurnIn: course.firstBurnIn },
    'A burn-in of 1,000': { inflation: 2, burnIn: 1000, firstBurnIn: course.firstBurnIn },
    'No first burn-in': { inflation: 2, burnIn: course.burnIn, firstBurnIn: 0 },
  },
  adjust: ({ iterations }) => burnInWithin(iterations),
  async view(values, tools) {
    const setup = await setupOf(values, tools.compute);
    const covariance = await estimateCovariance(setup, tools, values.firstBurnIn);
    const panels = await report(
      randomWalk(setup, scaled(covariance, values.inflation)),
      setup,
      values,
      tools,
    );
    return [
      ...panels.slice(0, -1),
      matrixTable('The posterior covariance, as the first run estimates it', names, covariance),
      panels.at(-1),
    ];
  },
});
