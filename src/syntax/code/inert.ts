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

/** The code in a part that otherwise holds none: the bodies of a module's factories and hooks, such as a `useFactory`. */
export function codeWithin(path: NodePath): NodePath[] {
  const bodies: NodePath[] = [];
  if (!path.isDecorator() || !/^(Ng)?Module$/.test(nameOf(path.node.expression))) return bodies;
  path.traverse({
    BlockStatement(body) {
      bodies.push(body);
      body.skip();
    },
  });
  return bodies;
}
