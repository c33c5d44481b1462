import { type Completion, completeFromList, ifNotIn } from '@codemirror/autocomplete';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import type { Extension } from '@codemirror/state';
import { reference } from './reference.ts';

/** JavaScript, with completions for the cell's functions and for `globals`. */
export function language(globals: readonly string[]): Extension {
  const functions = reference.map(([call, info]): Completion => {
    const bracket = call.indexOf('(');
    return { label: call.slice(0, bracket), detail: call.slice(bracket), info };
  });
  const source = completeFromList([...functions, ...globals]);
  return [
    javascript(),
    javascriptLanguage.data.of({
      autocomplete: ifNotIn(['LineComment', 'BlockComment', 'String'], source),
    }),
  ];
}
