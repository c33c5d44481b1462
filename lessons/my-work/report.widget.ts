import * as v from 'valibot';
import { all, button, download, html } from '#site/page/dom.ts';
import { explain } from '#site/page/notice.ts';
import { items, saved } from '#site/saving/store.ts';

/** Ticks each exercise in which the student has written something. */
function tickAttempted(boxes: HTMLInputElement[]): void {
  const keys = items().map(([key]) => key);
  for (const box of boxes) {
    const own = (box.dataset.work ?? '')
      .split(' ')
      .filter(Boolean)
      .map((name) => `${box.name}/${name}`);
    box.checked = keys.some((key) => own.includes(key));
    if (box.checked) box.closest('details')?.setAttribute('open', '');
  }
}

export default function report(host: HTMLElement): void {
  const boxes = all<HTMLInputElement>('[data-listing=report-choices] input');
  const author = saved('author', v.string());
  const name: HTMLInputElement = html('input', {
    type: 'text',
    autocomplete: 'name',
    value: author.get() ?? '',
    oninput: () => author.set(name.value),
  });
  const status = html('p', { role: 'status' });
  const make = async (): Promise<void> => {
    const chosen = new Map<string, string[]>();
    for (const box of boxes.filter(({ checked }) => checked)) {
      chosen.set(box.name, [...(chosen.get(box.name) ?? []), box.value]);
    }
    action.disabled = true;
    try {
      const { assemble } = await import('#site/report/assemble.ts');
      const text = await assemble(name.value, chosen, (words) => status.replaceChildren(words));
      download(`report ${name.value}`, 'html', text);
      status.textContent = 'The report is in your downloads. Open it to read it or print it.';
    } catch (error) {
      status.replaceChildren(html('span', { class: 'problem' }, explain(error)));
    }
    action.disabled = false;
  };
  const action = button('Make the report', make, 'primary');
  tickAttempted(boxes);
  host.append(
    html(
      'div',
      { class: 'work-tools' },
      html('p', {}, html('label', {}, 'Your name', name)),
      action,
      status,
    ),
  );
}
