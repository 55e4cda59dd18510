// Blanks the function bodies that a check has no use for, so that a copy of a file costs little to parse and to keep.
import * as t from '@babel/types';
import { groupBy } from '../../base/collections.js';
import { namesInText } from '../../base/text.js';
import { overlaps, rangeOf } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import type { Scripts } from './regions.js';
import { returnsNothing } from './signatures.js';

interface Body {
  readonly range: Range;
  /** The function's name, if its type is inferred from the body. Then all code that names it needs the body. */
  readonly name?: t.Identifier;
  readonly isExported?: boolean;
}

/** It suits any return type. */
const STAND_IN = '{throw 0}';

export class Bodies {
  readonly #source: string;
  readonly #all: readonly Body[];
  readonly #named: ReadonlyMap<string | undefined, readonly Body[]>;
  readonly #mentions = new Map<Body, Body[]>();
  readonly #alwaysNeeded: readonly Body[];

  constructor({ source, programs, isTypeScript }: Scripts) {
    this.#source = source;
    // Whether a top-level variable is ever assigned decides how it is narrowed, everywhere.
    const writes = programs.flatMap(({ scope }) =>
      Object.values(scope.bindings).flatMap((one) => one.constantViolations),
    );
    this.#all = programs
      .flatMap(({ node }) =>
        t.isProgram(node) ? node.body.flatMap((statement) => bodiesIn(statement, isTypeScript)) : [],
      )
      .filter(({ range }) => range[1] - range[0] > STAND_IN.length)
      .filter(({ range }) => !writes.some(({ node }) => overlaps(range, rangeOf(node))))
      .sort((a, b) => a.range[0] - b.range[0]);
    this.#named = groupBy(this.#all, ({ name }) => name?.name);
    const declared = this.#all.flatMap(({ name, range }) => (name ? [rangeOf(name), range] : [range]));
    this.#alwaysNeeded = this.#namedIn(blanked(source, declared, ''));
  }

  /** The bodies that the types in `checked` do not depend on, nor, with `exports`, those of the file's exports. */
  unneeded(checked: readonly Range[], { exports = false } = {}): Range[] {
    const isRoot = ({ range, isExported }: Body): boolean =>
      (exports && isExported) || checked.some((other) => overlaps(range, other));
    const needed = new Set([...this.#alwaysNeeded, ...this.#all.filter(isRoot)]);
    for (const body of needed) {
      const mentioned = this.#mentions.get(body) ?? this.#namedIn(this.#source.slice(...body.range));
      this.#mentions.set(body, mentioned);
      for (const other of mentioned) needed.add(other);
    }
    return this.#all.flatMap((body) => (needed.has(body) ? [] : [body.range]));
  }

  #namedIn(text: string): Body[] {
    return [...new Set(namesInText(text))].flatMap((word) => this.#named.get(word) ?? []);
  }
}

/** Every offset stays as it was. The ranges are in source order. */
export function blanked(source: string, ranges: readonly Range[], standIn: string = STAND_IN): string {
  const pieces = ranges.map(
    ([start, end], index) => source.slice(ranges[index - 1]?.[1] ?? 0, start) + standIn.padEnd(end - start),
  );
  return pieces.join('') + source.slice(ranges.at(-1)?.[1] ?? 0);
}

/** A class can be compared with another type member by member, so a method is never known to go unnamed. */
function bodiesIn(node: t.Node | null | undefined, isTypeScript: boolean, isExported = false): Body[] {
  const bodyOf = (owner: t.Function, id?: t.Node | null): Body[] => {
    const { body, returnType } = owner;
    if (!t.isBlockStatement(body)) return [];
    // With the stand-in, a function that is an expression would return `never`, and any other `void`.
    const staysVoid = isTypeScript && !t.isExpression(owner) && returnsNothing(owner);
    if (returnType || staysVoid) return [{ range: rangeOf(body) }];
    return t.isIdentifier(id) && !id.typeAnnotation ? [{ range: rangeOf(body), name: id, isExported }] : [];
  };
  if (t.isExportNamedDeclaration(node) || t.isExportDefaultDeclaration(node))
    return bodiesIn(node.declaration, isTypeScript, true);
  if (t.isFunctionDeclaration(node)) return bodyOf(node, node.id);
  if (t.isClassDeclaration(node)) return node.body.body.flatMap((member) => (t.isMethod(member) ? bodyOf(member) : []));
  if (!t.isVariableDeclaration(node)) return [];
  return node.declarations.flatMap(({ id, init }) => (t.isFunction(init) ? bodyOf(init, id) : []));
}
