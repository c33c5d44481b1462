import { cell } from '#site/practice/cell/cell.ts';
import { independence } from './tasks.ts';

export default cell(independence);
