import { join } from 'node:path';
import { builtLessons } from '../browser.ts';
import { type Choices, type Row, worst } from '../measure.ts';
import { output } from '../peers/programs.ts';

export async function* sliders(choices: Choices): AsyncIterable<Row> {
  const script = join(import.meta.dirname, '../controls.ts');
  const args = ['--import', 'tsx', script, '--sliders', ...builtLessons(choices)];
  const lines = output(process.execPath, args).matchAll(/^(.+)\.html (.+): .* 95% ([\d.]+) ms$/gm);
  const times = new Map([...lines].map(([, lesson, name, ms]) => [`${lesson}/${name}`, +ms]));
  yield worst('Slider to redrawn chart, 95th percentile, worst exact figure', times, 16, ' ms');
}
