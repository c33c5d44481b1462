import * as v from 'valibot';

/**
 * Work is kept one small item to a key, so that two tabs can overwrite only the very item that both
 * edit. The number is the version of the format, which work files and links share.
 */
export const formatVersion = 1;
const prefix = `bayes-workbook/${formatVersion}/`;

/** What storage refused to take. It lasts until the page closes, and goes into an export. */
const unsaved = new Map<string, string>();

function read(key: string): unknown {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? '');
  } catch {
    return undefined;
  }
}

/** `undefined` removes the item. */
export function write(key: string, value: unknown): void {
  const text = JSON.stringify(value) ?? '';
  try {
    if (text) localStorage.setItem(prefix + key, text);
    else localStorage.removeItem(prefix + key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    dispatchEvent(new Event('unsaved'));
  }
  dispatchEvent(new Event('work'));
}

export function keys(): string[] {
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return [...new Set([...stored.map((key) => key.slice(prefix.length)), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

export function items(wanted: (key: string) => boolean = () => true): [string, unknown][] {
  return keys()
    .filter(wanted)
    .map((key): [string, unknown] => [key, read(key)])
    .filter(([, value]) => value !== undefined);
}

export interface Item<T> {
  /** `undefined` if there is nothing, or nothing of the right shape. */
  get(): T | undefined;
  set(value: T | undefined): void;
}

export function pageKey(name: string): string {
  return `${document.body.dataset.page}/${name}`;
}

export function checked<T>(schema: v.GenericSchema<unknown, T>, value: unknown): T | undefined {
  const result = v.safeParse(schema, value);
  return result.success ? result.output : undefined;
}

/**
 * Calls `listener` when the work under `key` may have been changed by another page: in another tab,
 * or in this one before the Back button brought this page out of the browser's cache.
 */
export function onOtherPage(key: () => string, listener: () => void): void {
  addEventListener('storage', (event) => event.key === prefix + key() && listener());
  addEventListener('pageshow', (event) => event.persisted && listener());
}

/** Calls `listener` soon after any work has changed, here or on another page. */
export function onAnyWork(listener: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  for (const type of ['work', 'storage', 'pageshow']) {
    addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(listener, 300);
    });
  }
}

/** A piece of the student's own work on this page, such as an answer or code. No link carries it. */
export function saved<T>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
): Item<T> & { onOtherTab(listener: () => void): void } {
  const key = pageKey(name);
  return {
    get: () => checked(schema, read(key)),
    set: (value) => write(key, value),
    onOtherTab: (listener) => onOtherPage(() => key, listener),
  };
}
