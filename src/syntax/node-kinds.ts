// Says under which of an operator's `nodes` a node is offered to it.
import { isExpression, type Node } from '@babel/types';
import { isCall, isMember } from './code/syntax.js';
import { bindingOf, markupOf } from './markup/template.js';
import type { Visitor } from './operator.js';

export function nodeKindsOf(node: Node): (keyof Visitor)[] {
  return bindingOf(node) ? ['Binding', ...ownKinds(node)] : ownKinds(node);
}

function ownKinds(node: Node): (keyof Visitor)[] {
  // A template only looks like JSX in the tree. Its text is not JSX, so the operators for JSX would write it wrongly.
  switch (markupOf(node)?.kind) {
    case 'element':
      return ['TemplateTag'];
    case 'attribute':
      return ['TemplateAttribute'];
    case 'pipe':
      return ['Expression'];
    case 'structure':
      return [];
  }
  if (isCall(node)) return ['Call', 'Expression'];
  if (isMember(node)) return ['Member', 'Expression'];
  return isExpression(node) ? [node.type, 'Expression'] : [node.type];
}
