import { cell } from '#site/practice/cell/cell.ts';
import { gibbs } from './tasks.ts';

export default cell(gibbs);
