import wasm from '#wasm/core.wasm';
import { fontFamily } from '../charts/style.ts';
import { startCore } from '../engine/core.ts';
import type { Figure } from '../figures/figure.ts';
import { LiveFigure } from '../figures/live-figure.ts';
import type { Exercise } from '../practice/exercise.ts';
import { startPractice } from '../practice/exercises.ts';
import { openLink } from '../saving/settings.ts';
import { keepForOffline, startChrome } from './chrome.ts';
import { all, html, one } from './dom.ts';
import { explain, notify } from './notice.ts';
import { applyTheme } from './theme.ts';

/** A part of a page that builds its own interface. Its promise settles once that is drawn. */
export type Widget = (host: HTMLElement) => void | Promise<void>;

export interface Lesson {
  figures: Record<string, Figure>;
  exercises: Record<string, Exercise>;
  widgets: Record<string, () => Promise<{ default: Widget }>>;
}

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

/** Mounts each host as it nears the window. Settles when those near it now are drawn. */
function mountNearby(hosts: HTMLElement[], lesson: Lesson): Promise<unknown> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => {
        const near = entries
          .filter((entry) => entry.isIntersecting)
          .map(({ target }) => target as HTMLElement);
        for (const host of near) observer.unobserve(host);
        resolve(Promise.all(near.map((host) => mount(host, lesson))));
      },
      { rootMargin: '100% 0px' },
    );
    for (const host of hosts) observer.observe(host);
    if (hosts.length === 0) resolve(undefined);
  });
}

/** One after another, so that the page can answer the reader in between. */
async function mountAll(hosts: HTMLElement[], lesson: Lesson): Promise<void> {
  for (const host of hosts) {
    await mount(host, lesson);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

export async function start(lesson: Lesson): Promise<void> {
  const root = document.documentElement;
  const query = new URLSearchParams(location.search);
  startChrome();
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(wasm)) {
    root.dataset.state = 'unsupported';
    notify(
      'browser',
      'This browser lacks the WebAssembly features (SIMD and exceptions) that the figures and numbers need. The text reads without them. For the rest, use a current Chrome, Edge or Firefox, or Safari 16.4 or later.',
    );
    return;
  }
  // A canvas does not redraw itself when a font arrives.
  await Promise.all([
    startCore(wasm),
    document.fonts.load(`13px ${fontFamily}`, 'aθ').catch(() => {}),
  ]);
  openLink();
  if (query.has('figure')) embed(query.get('figure') ?? '');
  const hosts = all('[data-figure], [data-widget]', one('main'));
  const reveal = query.get('reveal') === 'all';
  const report = query.get('report')?.split(',');
  const solved = startPractice(lesson.exercises, reveal || report !== undefined);
  if (report) {
    applyTheme('light');
    const [{ contribute }] = await Promise.all([import('../report/contribute.ts'), solved]);
    return contribute(report, (host) => mount(host, lesson));
  }
  for (const details of reveal ? all<HTMLDetailsElement>('.hint, .solution') : []) {
    Object.assign(details, { open: true, hidden: false });
  }
  await Promise.all([(reveal ? mountAll : mountNearby)(hosts, lesson), solved]);
  root.dataset.state = 'ready';
  keepForOffline();
}
