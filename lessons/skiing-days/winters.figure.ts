import { chart, figure } from '#workbook';
import { controls, daysAxis, dots, yearAxis } from './model.ts';

export default figure({
  controls: { winters: controls.winters },
  view: ({ winters }) => [
    chart({
      title: 'Skiing days each winter',
      description: 'The number of skiing days against the year, widely scattered.',
      x: yearAxis,
      y: daysAxis,
      layers: [dots(winters)],
    }),
  ],
});
