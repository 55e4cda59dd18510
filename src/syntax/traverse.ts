// Babel's traverse, unwrapped: the package is CommonJS, and Node and bundlers disagree on where its default export is.
import babelTraverse, { Scope } from '@babel/traverse';

export type { Binding, NodePath, Scope, Visitor } from '@babel/traverse';

type Traverse = typeof babelTraverse extends { default: infer Inner } ? Inner : typeof babelTraverse;

const imported = babelTraverse as unknown as Traverse & { default?: Traverse };

export const traverse: Traverse = imported.default ?? imported;

// TypeScript lets a function or class share its name with an imported type, and traverse would throw. The parser has
// refused true duplicates already.
Scope.prototype.checkBlockScopedCollisions = () => {};
