// Recognises the parts of a file that are never evaluated as the app's own code.
import { decoratorRole } from '../decorators.js';
import type { NodePath } from '../traverse.js';
import { nameOf } from './syntax.js';

const MODULE_SYNTAX = /^(Import(Declaration|Attribute)|Export\w*Specifier|TSImportEqualsDeclaration)$/;
const TYPE_SYNTAX = /^TS((Interface|TypeAlias|Enum)Declaration$|Declare|TypeAnnotation|TypeParameter|Index)/;

/** Types, imports, the names of properties, and decorators that only describe. */
export function holdsNoCode(path: NodePath): boolean {
  const { node, parent, key } = path;
  if (key === 'key') return !('computed' in parent && parent.computed);
  if (key === 'source' || ('declare' in node && node.declare)) return true;
  if (path.isFlow()) return node.type !== 'TypeCastExpression';
  if (path.isDecorator()) return decoratorRole(path) === undefined;
  return MODULE_SYNTAX.test(node.type) || TYPE_SYNTAX.test(node.type) || path.isTSType();
}

/** The options that decide behaviour, of decorators that otherwise only describe. None changes a schema, or what is deleted. */
const DECIDING_OPTIONS: readonly (readonly [decorator: RegExp, option: RegExp])[] = [
  [/^((Ng)?Module|Component|Directive)$/, /^(providers|host)$/],
  [/^(Column|Prop|(One|Many)To(One|Many))$/, /^(select|eager)$/],
];

/** The code in a part that otherwise holds none: those options, and the bodies of functions beside them, such as a `useFactory`. */
export function codeWithin(path: NodePath): NodePath[] {
  const name = path.isDecorator() ? nameOf(path.node.expression) : '';
  const [, option] = DECIDING_OPTIONS.find(([decorator]) => decorator.test(name)) ?? [];
  if (!option) return [];
  const parts: NodePath[] = [];
  path.traverse({
    enter(part) {
      if (!part.isBlockStatement() && !(part.isObjectProperty() && option.test(nameOf(part.node)))) return;
      parts.push(part);
      part.skip();
    },
  });
  return parts;
}
