import { cell } from '#site/practice/cell/cell.ts';
import { metropolis } from './tasks.ts';

export default cell(metropolis);
