// The compiler that ts-morph carries. Loading it is slow, so nothing outside this folder imports it before it is needed.
import { Project, ts } from 'ts-morph';
import type { Range } from '../../syntax/operator.js';

export { ts };

/** Where ts-morph keeps `lib.dom.d.ts` and the like. They are in memory, not on disk. */
export const LIB_FOLDER = '/node_modules/typescript/lib';
const libs = new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();

export function readSource(path: string): string | undefined {
  return path.startsWith(LIB_FOLDER)
    ? libs.fileExists(path)
      ? libs.readFile(path)
      : undefined
    : ts.sys.readFile(path);
}

/** The compiler spells every path with `/`. */
export function compilerPath(path: string): string {
  return path.replaceAll('\\', '/');
}

/** The smallest node that holds the range. */
export function nodeAt(node: ts.Node, range: Range): ts.Node {
  const inner = node.forEachChild((child) => (child.pos <= range[0] && range[1] <= child.end ? child : undefined));
  return inner ? nodeAt(inner, range) : node;
}
