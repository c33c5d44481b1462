import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { Annotation, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from '@codemirror/view';
import { theme } from './theme.ts';

export interface EditorOptions {
  text: string;
  /** The editor's name for a screen reader. */
  label: string;
  /** The language, with its completions, linter and tooltips. */
  extensions?: Extension;
  /** False scrolls long lines sideways, which keeps deep indentation readable on a phone. */
  wrap?: boolean;
  /** Called for the reader's edits, and not for `setText`. */
  onChange(text: string): void;
  /** Ctrl+Enter, or Cmd+Enter. */
  onRun(): void;
}

export interface Editor {
  view: EditorView;
  text(): string;
  /** The reader can undo it. */
  setText(text: string): void;
  /** Underlines a line, counted from 1, or clears the underlining. */
  markError(error?: { message: string; line?: number | undefined }): void;
  goTo(line: number): void;
}

const fromOutside = Annotation.define<true>();

/** A CodeMirror editor in the site's theme. Tab leaves it, as it does any other field. */
export function createEditor({
  text,
  label,
  extensions = [],
  wrap = true,
  onChange,
  onRun,
}: EditorOptions): Editor {
  const run = (): boolean => {
    onRun();
    return true;
  };
  const view = new EditorView({
    doc: text,
    extensions: [
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ icons: false }),
      keymap.of([
        { key: 'Mod-Enter', run },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      wrap ? EditorView.lineWrapping : [],
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((one) => one.docChanged && !one.annotation(fromOutside))) {
          onChange(state.doc.toString());
        }
      }),
      theme,
      extensions,
    ],
  });
  const span = (line: number): { from: number; to: number } => {
    const { from, to, text: words } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    return { from: from + Math.max(0, words.search(/\S/)), to };
  };
  return {
    view,
    text: () => view.state.doc.toString(),
    setText(insert) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: [fromOutside.of(true), isolateHistory.of('full')],
      });
    },
    markError(error) {
      const marks: Diagnostic[] = error?.line
        ? [{ ...span(error.line), severity: 'error', message: error.message }]
        : [];
      view.dispatch(setDiagnostics(view.state, marks));
    },
    goTo(line) {
      view.dispatch({ selection: { anchor: span(line).from }, scrollIntoView: true });
      view.focus();
    },
  };
}
