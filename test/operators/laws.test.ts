// What holds for every mutant of every operator.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as t from '@babel/types';
import fc from 'fast-check';
import glob from 'fast-glob';
import { describe, expect, it } from 'vitest';
import { operators } from '../../operators/index.js';
import type { Position } from '../../src/model/mutant.js';
import { isCall, isMember } from '../../src/syntax/code/syntax.js';
import { Tokens } from '../../src/syntax/code/tokens.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { editOf } from '../../src/syntax/edit/edit.js';
import type { Break } from '../../src/syntax/operator.js';
import { childrenOf, parseSource } from '../../src/syntax/parse.js';
import { type NodePath, traverse } from '../../src/syntax/traverse.js';
import { repository } from '../support/locations.js';
import { examples } from './examples.js';
import { mutantsOf } from './mutate.js';

const files = glob.sync(['fixtures/arid/{checkout.ts,view.tsx}', 'fixtures/syntax/*.{js,cjs,mjs,ts,mts,tsx}'], {
  cwd: repository,
});
const samples = [
  ...Object.entries(examples).flatMap(([name, cases]) => cases.map(([source]) => [`${name}.tsx`, source] as const)),
  ...files.map((path) => [path, readFileSync(join(repository, path), 'utf8')] as const),
];

function offsetsIn(source: string): (position: Position) => number {
  const starts = [0, ...[...source.matchAll(/[\n\u2028\u2029]|\r(?!\n)/g)].map(({ index }) => index + 1)];
  return ({ line, column }) => (starts[line - 1] ?? Number.NaN) + column - 1;
}

it('every mutant parses, differs, is where it says, and has an id of its own', () => {
  for (const [path, source] of samples) {
    const [mutants, offsetOf] = [mutantsOf(source, path), offsetsIn(source)];
    expect(new Set(mutants.map(({ id }) => id)).size).toBe(mutants.length);
    for (const mutant of mutants) {
      const mutated = applyEdit(source, mutant);
      const place = `${mutant.operator} at ${path}:${mutant.location.start.line}`;
      expect(() => parseSource(path, mutated), place).not.toThrow();
      expect(mutated, place).not.toBe(source);
      expect([mutant.location.start, mutant.location.end].map(offsetOf), place).toEqual(mutant.range);
      expect(mutant.original, place).toBe(source.slice(...mutant.range));
    }
  }
});

describe('an edit gives the tree that its break asks for', () => {
  const { expression } = fc.letrec<{ expression: string; operand: string }>((tie) => ({
    operand: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b.c', '1', 'true', '/x$/', "'s'", '[a]'),
      tie('expression').map((inner) => `(${inner})`),
    ),
    expression: fc.oneof(
      { maxDepth: 3 },
      tie('operand'),
      fc
        .tuple(
          tie('expression'),
          fc.constantFrom('+', '-', '*', '/', '**', '<', '===', '&&', '||', '??', '|', '^', ' in ', ','),
          fc.constantFrom('', ' ', '\n'),
          tie('expression'),
        )
        .map(([left, sign, gap, right]) => left + sign + gap + right),
      fc.tuple(fc.constantFrom('!', '-', 'typeof ', 'await '), tie('operand')).map((parts) => parts.join('')),
      fc.tuple(tie('operand'), tie('operand'), tie('operand')).map(([test, yes, no]) => `${test} ? ${yes} : ${no}`),
      tie('expression').map((inner) => `Math.abs(${inner})`),
      tie('operand').map((inner) => `a.slice(${inner}).b`),
      tie('operand').map((inner) => `f(() => ${inner} || {})`),
    ),
  }));
  const statement = fc
    .tuple(
      fc.constantFrom('_', 'x = _', 'if (_) g()', 'if (a) if (b) _\nelse g()', 'return(_)'),
      expression,
      fc.constantFrom('', ';'),
    )
    .map(([form, inner, end]) => form.replace('_', () => inner) + end);

  const breaksAt = (path: NodePath, source: string): Break[] => {
    const kinds = [
      isCall(path.node) ? 'Call' : isMember(path.node) ? 'Member' : path.type,
      ...(path.isExpression() ? ['Expression'] : []),
    ];
    return operators.flatMap(({ visitor }) =>
      kinds.flatMap((kind) => [...(Reflect.get(visitor, kind)?.(path, source) ?? [])]),
    );
  };

  /** The tree as text, with the break made in the tree itself. */
  function outline(node: t.Node, found?: Break): string {
    const action = found?.nodePath.node === node ? found.action : undefined;
    if (action?.kind === 'replace') return outline(action.by);
    if (action?.kind === 'remove') return found?.nodePath.inList ? '' : 'BlockStatement()';
    if (t.isEmptyStatement(node)) return '';
    const { operator, name, value, pattern } = node as unknown as Record<string, unknown>;
    const detail = action?.kind === 'operator' ? action.by : (operator ?? name ?? value ?? pattern ?? '');
    return `${node.type}${detail}(${childrenOf(node)
      .map((child) => outline(child, found))
      .filter(Boolean)})`;
  }

  it('whatever the precedence, the spacing and the semicolons', () => {
    let checked = 0;
    const law = (statements: string[]): void => {
      const source = `async function main() {\n${statements.join('\n')}\n}`;
      const parsed = tryParse(source);
      const ast = parsed?.scripts[0]?.ast;
      if (!parsed || !ast) return;
      const tokens = new Tokens(parsed);
      traverse(ast, {
        enter(path) {
          for (const found of breaksAt(path, source).filter(({ action }) =>
            /replace|remove|operator/.test(action.kind),
          )) {
            const mutated = applyEdit(source, editOf(found, tokens));
            const tree = tryParse(mutated)?.scripts[0]?.ast;
            expect(tree && outline(tree), mutated).toBe(outline(ast, found));
            checked++;
          }
        },
      });
    };
    fc.assert(fc.property(fc.array(statement, { minLength: 1, maxLength: 3 }), law), { seed: 1, numRuns: 120 });
    expect(checked).toBeGreaterThan(1000);
  });
});

/** The generator also writes some texts that are no programs, such as `a ?? b || c`. */
function tryParse(source: string): ReturnType<typeof parseSource> | undefined {
  try {
    return parseSource('app.js', source);
  } catch {
    return undefined;
  }
}
