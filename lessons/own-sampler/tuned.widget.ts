import { cell } from '#site/practice/cell/cell.ts';
import { tuned } from './tasks.ts';

export default cell(tuned);
