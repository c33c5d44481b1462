import * as v from 'valibot';
import { closeLink, fromLink, setting } from '../saving/settings.ts';
import { checked, items, onOtherPage, pageKey, saved } from '../saving/store.ts';
import { type Example, type Sheet, sheetSchema } from './sheet.ts';

const linkId = 'link';

/**
 * The examples and the student's own models. Each is saved under its own key as it is typed, so
 * opening one never costs the work on another.
 */
export class Shelf {
  private readonly linked = setting('sheet', sheetSchema);
  private readonly last = saved('open', v.string());

  constructor(readonly examples: Map<string, Example>) {}

  /** The model of a link, the example that the address names, or the one that was last open. */
  first(): string {
    const linked = this.linked.get();
    if (linked && fromLink()) return linkId;
    if (linked) {
      this.linked.set(undefined);
      return this.add(linked);
    }
    const asked = new URLSearchParams(location.search).get('example');
    return [asked, this.last.get(), ...this.examples.keys()].find((id) => id && this.get(id)) ?? '';
  }

  get(id: string): Sheet | undefined {
    return this.item(id).get() ?? checked(sheetSchema, this.examples.get(id));
  }

  /** Titles by id. */
  own(): [id: string, title: string][] {
    const start = pageKey('sheet/');
    const ids = items((key) => key.startsWith(`${start}own-`)).map(([key]) =>
      key.slice(start.length),
    );
    return [linkId, ...ids.sort()].flatMap((id): [string, string][] => {
      const sheet = this.get(id);
      return sheet ? [[id, id === linkId ? `From the link: ${sheet.title}` : sheet.title]] : [];
    });
  }

  isChanged(id: string): boolean {
    return this.item(id).get() !== undefined;
  }

  /** `undefined` deletes a model, or restores an example. */
  save(id: string, sheet: Sheet | undefined): void {
    this.item(id).set(sheet);
  }

  /** Saves an edit, and gives the id that it is under. A link's model becomes the student's own. */
  keep(id: string, sheet: Sheet): string {
    if (id !== linkId) {
      this.save(id, sheet);
      return id;
    }
    const own = this.add(sheet);
    closeLink();
    this.remember(own);
    return own;
  }

  add(sheet: Sheet): string {
    const id = `own-${Date.now()}`;
    this.save(id, sheet);
    return id;
  }

  /** Makes this the model that a reload opens. */
  remember(id: string): void {
    if (id === linkId) return;
    this.last.set(id);
    if (!new URLSearchParams(location.search).has('example')) return;
    const url = new URL(location.href);
    url.searchParams.delete('example');
    history.replaceState(null, '', url);
  }

  onOtherTab(id: () => string, listener: () => void): void {
    onOtherPage(() => pageKey(`sheet/${id()}`), listener);
  }

  private item(id: string): typeof this.linked {
    return id === linkId ? this.linked : saved(`sheet/${id}`, sheetSchema);
  }
}
