import { figure } from '#workbook';
import { setupControls, setupOf } from './model.ts';
import { burnInWithin, report, reportControls } from './report.ts';
import { randomWalk } from './runs.ts';

export default figure({
  controls: {
    ...reportControls,
    burnIn: { ...reportControls.burnIn, value: 200 },
    ...setupControls,
  },
  adjust: ({ iterations }) => burnInWithin(iterations),
  async view(values, tools) {
    const setup = await setupOf(values, tools.compute);
    return report(randomWalk(setup), setup, values, tools);
  },
});
