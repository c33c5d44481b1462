import { StreamLanguage, type StringStream } from '@codemirror/language';
import { tags } from '@lezer/highlight';

interface State {
  depth: number;
  inComment: boolean;
  afterTilde: boolean;
}

function word(stream: StringStream, afterTilde: boolean): string {
  const name = stream.current();
  if (afterTilde) return 'typeName';
  if (/^(?:model|data|var|for|in)$/.test(name)) return 'keyword';
  if (/^(?:NA|TRUE|FALSE|null|true|false)$/.test(name)) return 'number';
  return stream.match(/^\s*\(/, false) ? 'call' : 'variableName';
}

function token(stream: StringStream, state: State): string | null {
  if (state.inComment || stream.match('/*')) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return 'comment';
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return 'comment';
  const { afterTilde } = state;
  state.afterTilde = Boolean(stream.eat('~'));
  if (state.afterTilde || stream.match('<-')) return 'keyword';
  if (stream.match(/^(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/i)) return 'number';
  if (stream.match(/^[A-Za-z.][\w.]*/)) return word(stream, afterTilde);
  const sign = stream.next();
  state.depth = Math.max(0, state.depth + Number(sign === '{') - Number(sign === '}'));
  return null;
}

/** Colours and indents models, and their data too. The engine alone decides what is valid. */
export const bugs = StreamLanguage.define<State>({
  name: 'bugs',
  startState: () => ({ depth: 0, inComment: false, afterTilde: false }),
  token,
  tokenTable: { call: tags.function(tags.variableName) },
  indent: ({ depth }, line, { unit }) => unit * Math.max(0, depth - Number(/^\s*}/.test(line))),
  languageData: { commentTokens: { line: '#' }, indentOnInput: /^\s*}$/ },
});
