// orders$.pipe(map(total)) → the same stream, which never gives a value
import * as t from '@babel/types';
import { memoise } from '../src/base/memo.js';
import { rangeOf } from '../src/syntax/code/lines.js';
import { methodOf } from '../src/syntax/code/syntax.js';
import { type Operator, retext } from '../src/syntax/operator.js';
import { isTypeScript } from '../src/syntax/parse-script.js';

/**
 * No empty value can stand in for an RxJS stream, and a mutant cannot add the import of `NEVER`. So a last step is
 * added that never subscribes to the steps before it.
 */
export const silenceStream: Operator = {
  name: 'silence-stream',
  tier: 'blunt',
  visitor: {
    *Call(path, source) {
      const program = path.scope.getProgramParent().block;
      if (methodOf(path.node) !== 'pipe' || path.key === 'object' || !usesOnlyRxjsPipes(program)) return;
      const range = rangeOf(path.node);
      const step = `(stream) => stream.lift(() => {})${isTypeScript(program) ? ' as typeof stream' : ''}`;
      yield retext(path, range, `${source.slice(...range)}.pipe(${step})`, 'never gives a value');
    },
  },
};

/** The streams of Node, and the schemas of Zod, have a `pipe` too. */
const usesOnlyRxjsPipes = memoise((program: t.Node) => {
  const statements = t.isProgram(program) ? program.body : [];
  const imports = statements.flatMap((one) => (t.isImportDeclaration(one) ? [one.source.value] : []));
  const hasOtherPipes = imports.some((from) => /^(node:)?(stream|fs|zlib|child_process|zod)\b/.test(from));
  return !hasOtherPipes && imports.some((from) => /^rxjs\b/.test(from));
});
