import type { Root } from 'hast';
import { visit } from 'unist-util-visit';
import { BuildError } from './page.ts';

function idsOf(slug: string, tree: Root, faults: string[]): Set<string> {
  const ids = new Set<string>();
  visit(tree, 'element', ({ properties: { id } }) => {
    if (typeof id !== 'string') return;
    if (ids.has(id)) faults.push(`${slug}: the id "${id}" is used twice`);
    ids.add(id);
  });
  return ids;
}

/**
 * Fails on a link to nowhere. A link to a lesson in `leftOut` becomes plain text, and so does a link
 * to a missing anchor in a build without solutions, since the anchor may have been inside one.
 */
export function resolveLinks(
  documents: Map<string, Root>,
  leftOut: Set<string>,
  withSolutions: boolean,
): void {
  const faults: string[] = [];
  const ids = new Map([...documents].map(([slug, tree]) => [slug, idsOf(slug, tree, faults)]));
  for (const [slug, tree] of documents) {
    visit(tree, 'element', (node) => {
      const { href } = node.properties;
      if (node.tagName !== 'a' || typeof href !== 'string' || href.startsWith('https://')) return;
      if (href === 'notices.txt') return;
      const url = new URL(href, `site:/${slug}.html`);
      const target = /^\/([\w-]+)\.html$/.exec(url.pathname)?.[1] ?? '';
      const anchor = decodeURIComponent(url.hash.replace(/^#(settings=[^&]*&?)?/, ''));
      if (ids.has(target) && (!anchor || ids.get(target)?.has(anchor))) return;
      if (leftOut.has(target) || (ids.has(target) && !withSolutions)) {
        Object.assign(node, { tagName: 'span', properties: {} });
      } else {
        faults.push(`${slug}: the link to "${href}" leads nowhere`);
      }
    });
  }
  if (faults.length > 0) throw new BuildError(faults.join('\n'));
}
