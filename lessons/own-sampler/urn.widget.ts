import { cell } from '#site/practice/cell/cell.ts';
import { polya } from './tasks.ts';

export default cell(polya);
