import { figure } from '#workbook';
import tuning from './tuning.figure.ts';

const { controls } = tuning;

export default figure({
  ...tuning,
  controls: {
    ...controls,
    sd: { ...controls.sd, value: 1 },
    target: { ...controls.target, value: 'twoModes' },
    separation: { ...controls.separation, value: 8 },
  },
  presets: {
    'A thin ridge': { target: 'correlated', correlation: 0.99, sd: 0.3 },
    'A bend': { target: 'curved', curvature: 2, sd: 1 },
    'A valley': { target: 'twoModes', separation: 8, sd: 1 },
    'A neck': { target: 'funnel', spread: 3, sd: 2 },
  },
});
