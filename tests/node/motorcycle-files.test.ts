import assert from 'node:assert/strict';
import { test } from 'node:test';
import { guessColumns, takeColumns } from '#site/controls/columns.ts';
import { readTable } from '#site/tables/index.ts';
import { variables } from '../../lessons/motorcycle-shop/categories.ts';

function read(text: string) {
  const table = readTable(text);
  const chosen = guessColumns(table, Object.entries(variables));
  return takeColumns(table, Object.values(variables), chosen).values;
}

const files = {
  'short headings': 'merch bikes repairs sale\n120.5 0 300 0\n410 7200 0 1\n95 0 45 0',
  'no headings': '120.5\t0\t300\t0\n410\t7200\t0\t1\n95\t0\t45\t0',
  'no headings and the flag first': '0,120.5,0,300\n1,410,7200,0\n0,95,0,45',
  '“sales” in every heading':
    'Sales: bikes,Sales: repairs,Sales: merchandise,Total sales,On sale?\n0,300,120.5,420.5,No\n7200,0,410,7610,Yes\n0,45,95,140,No',
  'words for the flag':
    'Date;Day type;Service;Motorcycles;Gear\n1 May;Non-sale;300;0;120,5\n2 May;SALE;0;7200;410\n3 May;Regular;45;0;95',
  'dollar signs and camel case':
    'day,isSale,bikeRevenue,merchRevenue,repairRevenue\n1,FALSE,$0,$120.50,$300\n2,TRUE,"$7,200.00",$410,$0\n3,FALSE,$0,$95,$45',
};

for (const [name, text] of Object.entries(files)) {
  test(`a shop's file with ${name} is read without help`, () => {
    assert.deepEqual(read(text), [
      [120.5, 410, 95],
      [0, 7200, 0],
      [300, 0, 45],
      [0, 1, 0],
    ]);
  });
}

test('a bad cell is named, and no other column is taken in its place', () => {
  const header = 'sale,merch,bikes,repairs,total\n0,5,0,3,8\n';
  assert.throws(() => read(`${header}1,4,closed,2,6`), /Row 3: “closed” in “bikes”/);
  assert.throws(() => read(`${header}2,4,0,2,6`), /Row 3: “Sale day” must be 0 or 1/);
});
