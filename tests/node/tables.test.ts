import assert from 'node:assert/strict';
import { test } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import {
  asFactor,
  findColumn,
  maxRows,
  readDraws,
  readList,
  readNumber,
  readTable,
  readTableFile,
  writeCsv,
  writeDraws,
} from '#site/tables/index.ts';

const plain = (table) =>
  Object.fromEntries(table.columns.map(({ name, values }) => [name, [...values]]));
const refuses = (read, message) => assert.throws(read, { name: 'InputError', message });
const clean = { dose: [0.25, 1.375, 2.5], deaths: [1, 20, 300] };

for (const [form, text] of Object.entries({
  commas: 'dose,deaths\n0.25,1\n1.375,20\n2.5,300\n',
  'semicolons and decimal commas': 'dose;deaths\r\n0,250;1\r\n1,375;20\r\n2,5;300',
  'a byte-order mark and quotes': '\uFEFF"dose","deaths"\n"0,25","1"\n"1,375","20"\n"2,5","300"',
  'spreadsheet cells': 'dose\tdeaths\n0,25\t1\n1,375\t20\n2,5\t300\n',
  'aligned columns': '  dose   deaths\n 0,25   1\n1,375  20\n  2,5 300\n',
  'columns aligned by tabs': 'dose\tdeaths\n0.25\t\t1\n1.375\t20\n2.5\t\t300\n',
  'titles and a footer':
    'Beetles, 1935;;\nLab;North;\n;;\ndose;deaths;\n0,25;1;\n1,375;20;\n2,5;300;\nSource: lab;;',
  'units and a total': 'dose,deaths\n(mg),\n0.25,1\n1.375,20\n2.5,300\nTotal,321',
  'comments and empty rows': '# a "note\ndose,deaths\n\n0.25,1\n,\n# more\n1.375,20\n2.5,300\n\n',
  'write.csv': '"","dose","deaths"\n"1",0.25,1\n"2",1.375,20\n"3",2.5,300\n',
  'write.table': '"dose" "deaths"\n"1" 0.25 1\n"2" 1.375 20\n"3" 2.5 300\n',
  'a Markdown code block': '```csv\r\ndose,deaths\r\n0.25,1\r\n1.375,20\r\n2.5,300\r\n```\r\n',
  'centred columns of Markdown': 'dose|deaths\n:-:|-:\n0.25|1\n1.375|20\n2.5|300',
  'the bars of Markdown':
    '| dose | deaths |\n|:--|--:|\n| 0.25 | 1 |\n| 1.375 | 20 |\n| 2.5 | 300 |',
  savetxt: '# dose deaths\n2.5e-01 1\n1.375e+00 20\n2.5e+00 300\n',
  currency: 'dose;deaths\n€0,25;1 kr\n€ 1,375;20 kr\n2,5 €;300 kr',
})) {
  test(`a table with ${form} gives the clean result`, () =>
    assert.deepEqual(plain(readTable(text)), clean));
}

test('one column is not split on its decimal commas', () => {
  assert.deepEqual(plain(readTable('x\n0,5\n1,25')), { x: [0.5, 1.25] });
  assert.deepEqual(plain(readTable('0,5\n2\n1,25')), { 'Column 1': [0.5, 2, 1.25] });
  assert.deepEqual(plain(readTable('Days of snow\n3\n4')), { 'Days of snow': [3, 4] });
  assert.deepEqual(plain(readTable('"","x"\n"1",3\n"2",4')), { x: [3, 4] });
  assert.deepEqual(plain(readTable('```\nx\n3\n4\n```')), { x: [3, 4] });
  assert.deepEqual([...readList('```text\n3\n4\n```')], [3, 4]);
  assert.deepEqual(plain(readTable('0, 1, 2')), { 'Column 1': [0, 1, 2] });
});

test('a spoilt first value does not pass for the header of one column', () => {
  for (const cell of ['inf', 'about 0.25', '<0.01'])
    assert.deepEqual(plain(readTable(`x\n${cell}\n1.5\n2\n3`)), { x: [NaN, 1.5, 2, 3] });
  assert.deepEqual(plain(readTable('Dose 0.5 mg\n1.5\n2')), { 'Dose 0.5 mg': [1.5, 2] });
  assert.deepEqual(plain(readTable('Air\nPM2.5\n1.5\n2')), { 'PM2.5': [1.5, 2] });
});

test('thousands are told from decimals by the other cells', () => {
  assert.deepEqual(plain(readTable('a;b\n1.234;0,5\n12;1.234,5')), {
    a: [1234, 12],
    b: [0.5, 1234.5],
  });
  assert.deepEqual(plain(readTable('a,b\n"1,234",0.5\n12,1.234')), {
    a: [1234, 12],
    b: [0.5, 1.234],
  });
});

test('missing values are counted and rows keep their lines', () => {
  const table = readTable('Title\n\nA,b\nNA,"two\nlines"\n2,x\n,X\n#N/A,y\n5,');
  assert.deepEqual([...findColumn(table, 'a').values], [NaN, 2, NaN, NaN, 5]);
  assert.deepEqual(
    table.columns.map(({ missing, numeric }) => [missing, numeric]),
    [
      [3, true],
      [1, false],
    ],
  );
  assert.deepEqual(table.rows, [4, 6, 7, 8, 9]);
  assert.deepEqual([...asFactor(table.columns[1]).codes], [1, 2, 2, 3, NaN]);
});

test('flags are ones and zeros, and a mistyped number is named', () => {
  const table = readTable('n,rain\n1,Yes\n2o,NO\n3,yes');
  assert.deepEqual(plain(table).rain, [1, 0, 1]);
  assert.equal(table.columns[0].numeric, false);
  assert.match(table.notes.join(), /“2o” on line 3/);
});

test('what is ambiguous or damaged is refused with its cause', async () => {
  refuses(() => readTable('1,5\n2,5'), /two numbers, or one with a decimal comma/);
  refuses(() => readTable('a\tb\n1,234\t2'), /line 2, 1,234 could mean 1.234 or 1234/);
  refuses(() => readTable('a,b\n1,2\n3,4,5\n6,7'), /Line 3 has 3 values for 2 columns/);
  refuses(() => readTable('a b c\n1 2 3\n4 5\n6 7 8'), /Line 3.*NA/);
  refuses(() => readTable('a,b\n1,"2\n3,4\n5,6'), /Line 2 opens a quotation mark/);
  refuses(() => readTable(' \n'), /no data/);
  refuses(() => readTable('a,b\n'), /only a header/);
  refuses(() => readTable('1\n'.repeat(maxRows + 1)), /1,000,000 rows/);
  await assert.rejects(readTableFile('a.xlsx', strToU8('a,b')), /not an .xlsx workbook/);
});

test('a workbook is read below its title', async () => {
  const cell = (value, at) =>
    typeof value === 'string'
      ? `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${at}"><v>${value}</v></c>`;
  const rows = [['Beetles'], [], ['dose', 'deaths'], [0.25, 1], [1.375, 20], [2.5, 300]].map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, i) => cell(value, 'AB'[i] + (row + 1))).join('')}</row>`,
  );
  const schemas = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const bytes = zipSync({
    'xl/workbook.xml': strToU8(
      `<workbook xmlns:r="${schemas}"><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': strToU8(
      `<Relationships><Relationship Id="r1" Type="${schemas}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    'xl/worksheets/sheet1.xml': strToU8(
      `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`,
    ),
  });
  const table = await readTableFile('Beetles.XLSX', bytes);
  assert.deepEqual(plain(table), clean);
  assert.deepEqual(table.rows, [4, 5, 6]);
});

test('lists and numbers are read as people type them', () => {
  for (const text of [
    '0, 1, 2',
    '0 1 2',
    '0,1,2',
    'c(0, 1, 2)',
    '[0,1,2]',
    'eggs\n0\n1\n\n2\n',
    '0,1,\n2',
  ]) {
    assert.deepEqual([...readList(text)], [0, 1, 2], text);
  }
  for (const text of ['0,5; 1,5', '0,5 1,5', '0,5\r\n1,5', '.5,1.5']) {
    assert.deepEqual([...readList(text)], [0.5, 1.5], text);
  }
  refuses(() => readList('1, x, 3'), /Item 2/);
  refuses(() => readList('1 NA 3'), /missing/);
  assert.deepEqual(
    ['−0,5', '56.8%', ' 1e3 ', '1.234', '10 000'].map(readNumber),
    [-0.5, 0.568, 1000, 1.234, 10000],
  );
  for (const text of ['', 'abc', '1,234', '1e999', '0x10', '1.2.3'])
    refuses(() => readNumber(text), /./);
});

test('exported text stays text', () => {
  assert.equal(
    writeCsv(
      ['=a', 'b,c'],
      [
        ['@x\ny', -1],
        [NaN, 'z'],
      ],
    ),
    `"'=a","b,c"\n"'@x\ny",-1\n,z\n`,
  );
});

test('draws survive a round trip, and uneven chains are refused', () => {
  const draws = [
    { name: 'b[1,2]', chains: [Float64Array.of(0.1 + 0.2, 1.234), Float64Array.of(-1e-300, 4)] },
  ];
  assert.deepEqual(readDraws(readTable(writeDraws(draws))), draws);
  assert.equal(readDraws(readTable('mu\n1\n2\n3'))[0].chains.length, 1);
  refuses(() => readDraws(readTable('.chain,mu\n1,1\n1,2\n2,3')), /equally long/);
  refuses(() => readDraws(readTable('a,mu\n1,1\n1,Inf\n2,3')), /line 3.*“mu”/);
});

test('a header may hold a decimal number, under a title too', () => {
  const [column] = readTable('Air quality\nPM 2.5\n1\n2\n3').columns;
  assert.deepEqual([column.name, ...column.values], ['PM 2.5', 1, 2, 3]);
});
