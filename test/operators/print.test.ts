// New nodes are printed so that they read back as they were made.
import * as t from '@babel/types';
import { describe, expect, it } from 'vitest';
import { Tokens } from '../../src/syntax/code/tokens.js';
import { print } from '../../src/syntax/edit/print.js';
import { parseSource } from '../../src/syntax/parse.js';

const printed = (node: t.Node, source = ''): string => print(node, new Tokens(parseSource('a.js', source)));

describe('printing', () => {
  it("escapes a string for the file's quotation marks", () => {
    const text = t.stringLiteral(`it's "a"\n`);
    expect(printed(text, "f('a');")).toBe(`'it\\'s "a"\\n'`);
    expect(printed(text, 'f("a");')).toBe(`"it's \\"a\\"\\n"`);
  });

  it('brackets a new node inside another only where it must', () => {
    const either = t.logicalExpression('||', t.identifier('a'), t.identifier('b'));
    expect(printed(t.unaryExpression('void', either))).toBe('void (a || b)');
    expect(printed(t.callExpression(t.identifier('f'), [either]))).toBe('f(a || b)');
  });

  it('refuses a node that it would print wrongly', () => {
    expect(() => printed(t.arrayExpression([t.numericLiteral(1)]))).toThrow('ArrayExpression');
  });
});
