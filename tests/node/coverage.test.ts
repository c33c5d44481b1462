// The lists follow the headings and the lettered parts of the two course texts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const sections =
  '1 1.1 2 2.1 2.2 2.3 2.4 2.5 3 4 4.1 4.1.1 4.1.2 4.2 4.3 4.4 5 5.1 6 7 7.1 7.1.1 7.2 7.3';
const exercises = ['', '', 'ab', 'ab', 'abc', '', '', '', '', '', '', ''];
const problems = ['abcdefghi', 'abcdefgh', 'abcdefghi', ''];

const numbered = (word, parts) =>
  parts.flatMap((letters, i) =>
    letters ? [...letters].map((part) => `${word} ${i + 1}(${part})`) : `${word} ${i + 1}`,
  );
const questions = [...numbered('Exercise', exercises), ...numbered('Problem', problems)];

const read = (name) => readFileSync(new URL(`../../dist/site/${name}`, import.meta.url), 'utf8');
const places = [
  ...read('exercises.html').matchAll(/data-reference="([^"]+)".*?href="([^"#]+)#([^"]*)"/g),
];

test('the built site treats every section and sub-question', () => {
  const wanted = [...sections.split(' ').map((number) => `§${number}`), ...questions];
  assert.deepEqual(
    wanted.filter((one) => !places.some(([, reference]) => reference === one)),
    [],
  );
});

test('every sub-question asks first, and has a hint and a worked solution', () => {
  const complete = ([, , page, id]) => {
    const block =
      new RegExp(`<section class="exercise" id="${id}".*?</section>`, 's').exec(read(page))?.[0] ??
      '';
    return /class="question.*class="hint".*class="solution"/s.test(block);
  };
  assert.deepEqual(
    questions.filter((one) => !places.some((place) => place[1] === one && complete(place))),
    [],
  );
});
