import wasm from '#wasm/core.wasm';
import { startCore } from '../engine/core.ts';
import type { Figure } from '../figures/figure.ts';
import { LiveFigure } from '../figures/live-figure.ts';
import type { Exercise } from '../practice/exercise.ts';
import { startPractice } from '../practice/exercises.ts';
import { openLink } from '../saving/settings.ts';
import { keepForOffline, startChrome } from './chrome.ts';
import { all, html, one } from './dom.ts';
import { loadChartFont } from './fonts.ts';
import { explain, notify } from './notice.ts';
import { applyTheme } from './theme.ts';

/** A part of a page that builds its own interface. Its promise settles once that is drawn. */
export type Widget = (host: HTMLElement) => void | Promise<void>;

export interface Lesson {
  figures: Record<string, Figure>;
  exercises: Record<string, Exercise>;
  widgets: Record<string, () => Promise<{ default: Widget }>>;
}

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Leaves one figure alone on the page, for a frame in a course's own site. */
function embed(name: string): void {
  const host = all('[data-figure]').find(({ dataset }) => dataset.figure === name);
  if (!host) {
    notify('embed', `This lesson has no figure called “${name}”.`);
    return;
  }
  const source = html(
    'a',
    { href: `${location.pathname}#${host.id}`, target: '_blank' },
    document.title,
  );
  document.body.className = 'embedded';
  document.body.replaceChildren(
    html('main', {}, host, html('p', { class: 'source' }, 'From ', source)),
  );
}

async function mount(host: HTMLElement, { figures, widgets }: Lesson): Promise<void> {
  try {
    const figure = figures[host.dataset.figure ?? ''];
    if (figure) return await new LiveFigure(host, figure).drawn;
    const widget = await widgets[host.dataset.widget ?? '']?.();
    host.replaceChildren();
    await widget?.default(host);
  } catch (error) {
    host.append(html('p', { class: 'problem' }, explain(error)));
  }
}

/**
 * Mounts each host as it nears the window, or when the page is printed. Resolves as soon as those
 * near it now have begun, with the promise that they are drawn.
 */
function mountNearby(hosts: HTMLElement[], lesson: Lesson): Promise<{ drawn: Promise<unknown> }> {
  const waiting = new Set<Element>(hosts);
  const mountOnce = (host: Element): unknown =>
    waiting.delete(host) && mount(host as HTMLElement, lesson);
  addEventListener('beforeprint', () => hosts.forEach(mountOnce));
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => {
        const near = entries.filter((entry) => entry.isIntersecting);
        resolve({ drawn: Promise.all(near.map(({ target }) => mountOnce(target))) });
      },
      { rootMargin: '100% 0px' },
    );
    for (const host of hosts) observer.observe(host);
    if (hosts.length === 0) resolve({ drawn: Promise.resolve() });
  });
}

/** One after another, so that the page can answer the reader in between. */
async function mountAll(hosts: HTMLElement[], lesson: Lesson): Promise<void> {
  for (const host of hosts) {
    await mount(host, lesson);
    await nextTask();
  }
}

export async function start(lesson: Lesson): Promise<void> {
  const root = document.documentElement;
  const query = new URLSearchParams(location.search);
  startChrome();
  try {
    await startCore(await wasm);
  } catch {
    root.dataset.state = 'unsupported';
    notify(
      'browser',
      'This browser lacks the WebAssembly features (SIMD and exceptions) that the figures and numbers need. The text reads without them. For the rest, use a current Chrome, Edge or Firefox, or Safari 16.4 or later.',
    );
    return;
  }
  // A canvas does not redraw itself when a font arrives.
  await loadChartFont();
  openLink();
  if (query.has('figure')) embed(query.get('figure') ?? '');
  const hosts = all('[data-figure], [data-widget]', one('main'));
  const reveal = query.get('reveal') === 'all';
  const report = query.get('report')?.split(',');
  if (report) {
    applyTheme('light');
    const solved = startPractice(lesson.exercises, true);
    const [{ contribute }] = await Promise.all([import('../report/contribute.ts'), solved]);
    return contribute(report, (host) => mount(host, lesson));
  }
  if (reveal) {
    const solved = startPractice(lesson.exercises, true);
    for (const details of all<HTMLDetailsElement>('.hint, .solution')) {
      Object.assign(details, { open: true, hidden: false });
    }
    await Promise.all([mountAll(hosts, lesson), solved]);
  } else {
    // The figures in view reach the screen before the exercises are solved.
    const { drawn } = await mountNearby(hosts, lesson);
    await nextTask();
    await Promise.all([drawn, startPractice(lesson.exercises, false)]);
  }
  root.dataset.state = 'ready';
  keepForOffline();
}
