import type { Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import { toString as textOf } from 'hast-util-to-string';
import { h } from 'hastscript';
import { SKIP, visit } from 'unist-util-visit';

/** Wide tables, formulas and code scroll inside their own box. */
export function containWideContent(body: Root): void {
  visit(body, 'element', (node, index, parent) => {
    const wide = node.tagName === 'table' || `${node.properties.className}` === 'katex-display';
    if (node.tagName === 'pre') node.properties.tabIndex = 0;
    if (!wide || !parent || index === undefined) return;
    parent.children[index] = h('div.scroll', node);
    return SKIP;
  });
}

/** A line may break after a formula, which would strand a comma. Long formulas must stay breakable. */
export function keepPunctuationWithFormulas(body: Root): void {
  visit(body, 'element', (node, index, parent) => {
    if (`${node.properties.className}` !== 'katex' || !parent || index === undefined) return;
    const next = parent.children[index + 1];
    const marks = next?.type === 'text' && /^[,.;:?!)]+/.exec(next.value)?.[0];
    if (marks && textOf(select('.katex-html', node) ?? node).length <= 24) {
      next.value = next.value.slice(marks.length);
      parent.children[index] = h('span.unbroken', node, marks);
    }
    return SKIP;
  });
}

/** A heading or a label takes no name from MathML, so a formula in one is read out as plain text. */
export function nameBareFormulas(body: Root): void {
  for (const spoken of selectAll(':is(th, .prompt) .katex-mathml', body)) {
    spoken.children = [
      { type: 'text', value: textOf(select('semantics > mrow', spoken) ?? spoken) },
    ];
  }
  for (const heading of selectAll('th', body)) {
    if (heading.children.length === 0) heading.tagName = 'td';
  }
}
