import { button, html } from '../page/dom.ts';
import { format } from '../page/format.ts';
import type { Run } from '../sampling/run.ts';

/** The progress of a figure's background work, with the buttons that stop and repeat it. */
export class RunBar {
  readonly element: HTMLElement;
  private readonly meter = html('progress', { 'aria-label': 'Progress' });
  private readonly words = html('span', { class: 'run-status' });
  private readonly action: HTMLButtonElement;
  private running = false;
  private last: Run | undefined;

  constructor(stop: () => void, replay: () => void) {
    this.action = button('Stop', () => (this.running ? stop() : replay()), 'primary');
    this.element = html(
      'div',
      { class: 'run-bar', hidden: true },
      this.action,
      this.meter,
      this.words,
    );
  }

  /** Remembers a run for the closing message, and shows how far it is if the bar is up. */
  report(run: Run): void {
    this.last = run;
    if (!this.running) return;
    this.meter.value = run.iterations / run.planned;
    this.words.textContent = `${format(run.iterations)} of ${format(run.planned)} iterations`;
  }

  showWorking(): void {
    this.running = true;
    this.meter.removeAttribute('value');
    this.show('Stop', 'Working…');
  }

  showEnded(stopped: boolean): void {
    this.running = false;
    const { last } = this;
    if (stopped) {
      const early = last && last.iterations < last.planned;
      const after = early
        ? ` after ${format(last.iterations)} of ${format(last.planned)} iterations`
        : '';
      this.show('Run again', `Stopped${after}.`);
    } else if (last) {
      const chains = last.chains.length === 1 ? 'One chain' : `${last.chains.length} chains`;
      this.show('Watch it run', `${chains} of ${format(last.iterations)} iterations.`);
    } else {
      this.element.hidden = true;
    }
  }

  private show(action: string, words: string): void {
    this.element.hidden = false;
    this.meter.hidden = !this.running;
    this.action.textContent = action;
    this.words.textContent = words;
  }
}
