// What is particular to placing an edit in a template.
import type { Node } from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import type { Edit } from '../../syntax/edit/apply.js';
import {
  bindingOf,
  markupOf,
  type RenderProbe,
  type TemplateLanguage,
  writtenOut,
} from '../../syntax/markup/template.js';
import { isHandlerValue } from '../../syntax/markup/vue.js';
import { type Cursor, descendants, selfAndAncestors } from '../cursor.js';
import type { Place } from '../places/place.js';

/** An edit of the markup itself. Unless its probe is a switch too, it is judged by a build with the edit written in. */
export interface MarkupPlace {
  readonly kind: 'markup';
  readonly language: TemplateLanguage;
  readonly node: Node;
  readonly probe: RenderProbe;
}

export function markupPlace(cursor: Cursor, language: TemplateLanguage): MarkupPlace | undefined {
  for (const { node } of selfAndAncestors(cursor)) {
    const part = markupOf(node);
    if (part?.kind === 'attribute' || part?.kind === 'element')
      return part.probe && { kind: 'markup', language, node, probe: part.probe };
  }
  return undefined;
}

/** An edit that writes out a short attribute, `{open}` as `open={!open}`, as an edit of its expression alone. */
export function insideShorthand({ node }: Cursor, edit: Edit): Edit | undefined {
  const held = node.type === 'JSXAttribute' ? descendants(node).find(bindingOf) : undefined;
  const binding = held && bindingOf(held);
  if (!held || !binding?.shorthand) return undefined;
  const [open] = writtenOut(binding, binding.shorthand.name);
  return { range: rangeOf(held), replacement: edit.replacement.slice(open.length, -1) };
}

/** Vue decides by the form of an event's code whether to call it or run it, and a switch has one form for both arms. */
export function changesRole({ cursor, mutated: { nodes } }: Place): boolean {
  const binding = bindingOf(cursor.node);
  if (binding?.language !== 'vue' || !nodes[0] || (binding.role !== 'action' && binding.role !== 'handler'))
    return false;
  return isHandlerValue(nodes[0]) !== (binding.role === 'handler');
}
