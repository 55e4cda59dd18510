// Recognises the parts of a file that are never evaluated as the app's own code.
import { decoratorRole } from '../decorators.js';
import type { NodePath } from '../traverse.js';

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
