/** What the other controls' values change about this one. */
export interface Adjustment {
  hidden?: boolean;
  label?: string;
  /** The end of a slider or a player. */
  max?: number;
}

/** A control's connection to its figure. */
export interface Socket {
  /** For the element that the label names. */
  id: string;
  /** Proposes a value. If reading or checking it throws, the reason shows beside the control. */
  offer(read: () => unknown): void;
}

export interface Mounted<T> {
  element: HTMLElement;
  /** Sits on the label's line. */
  aside?: HTMLElement;
  /** Shows a value that was set from elsewhere, or a new adjustment. */
  show(value: T, adjustment: Adjustment): void;
}

export interface Common<T> {
  label: string;
  value: T;
  /** Keeps the control under "More settings". */
  more?: boolean;
}

/** An input of a figure. Values are plain JSON, since they are saved and go into links. */
export interface Control<T> extends Common<T> {
  /** Takes a whole row on a phone, where other controls sit in pairs. */
  wide?: boolean;
  /** Has one value for all the figures of a page that use this very object. */
  shared?: boolean;
  /** Gives back a value from any source, or throws an InputError that says what is wrong with it. */
  accept(value: unknown): T;
  /** The closest value that the control can show, for one that comes from a drag. */
  nearest?(value: T, adjustment: Adjustment): T;
  mount(socket: Socket): Mounted<T>;
}

export type Controls = Record<string, Control<unknown>>;
export type Values<C extends Controls> = { [Name in keyof C]: C[Name]['value'] };

/** Calls `commit` when typing pauses or ends, so that half a number is not reported as wrong. */
export function onTyped(input: HTMLElement, commit: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    commit();
  };
  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(flush, 150);
  });
  input.addEventListener('change', flush);
}

/** Hands over a file dropped on `element`, or pasted text that `wanted` picks. */
export function onIncoming(
  element: HTMLElement,
  take: (source: File | string) => unknown,
  wanted: (pasted: string) => boolean,
): void {
  element.addEventListener('dragover', (event) => event.preventDefault());
  element.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  element.addEventListener('paste', (event) => {
    const pasted = event.clipboardData?.getData('text') ?? '';
    if (!wanted(pasted)) return;
    event.preventDefault();
    take(pasted);
  });
}
