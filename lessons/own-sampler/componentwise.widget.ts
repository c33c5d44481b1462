import { cell } from '#site/practice/cell/cell.ts';
import { componentwise } from './tasks.ts';

export default cell(componentwise);
