// Recognises an UPDATE or a DELETE in SQL text, with all that is joined or bound to it.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { moduleOf } from '../../arid/modules.js';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { matchesIn, type Sql, sqlIn } from '../../syntax/code/sql.js';
import { argumentsOf, isCall, methodOf, nameOf } from '../../syntax/code/syntax.js';
import type { Call, Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import type { Write } from './write.js';

const WRITES = /(?<!\bFOR\s{1,9})\b(UPDATE|DELETE)\b/i;
/** The start of a statement whose rest is in another string. */
const OPENS_WRITE = /^.\s*(UPDATE\s|DELETE\s|update\s+\S*\s*.$|delete\s+from\b)/;
const SET_CLAUSE = /\bSET\b[\s\S]*?(?=\b(?:WHERE|FROM|ORDER|LIMIT)\b|;|$)/gi;

/** All but the SET clause counts, since joins, subqueries and limits choose rows too. */
export function sqlWrite(path: NodePath): Write | undefined {
  const literal = importedBy(path) ?? path;
  if (!literal.isStringLiteral() && !literal.isTemplateLiteral()) return undefined;
  const { source } = moduleOf(literal);
  const [start, end] = rangeOf(literal.node);
  const sql = sqlIn(literal, source);
  if (!(sql ? WRITES.test(sql.text) : OPENS_WRITE.test(source.slice(start, end)))) return undefined;

  const values = (sql && matchesIn(sql, SET_CLAUSE)[0]?.range) ?? [end, end];
  const ownText: Range[] = [
    [start, values[0]],
    [values[1], end],
  ];
  const clauses = literal === path ? ownText : [];
  const isValue = ({ node }: NodePath): boolean =>
    contains(values, rangeOf(node)) && /[=+-]\s*\$\{\s*$/.test(source.slice(start, rangeOf(node)[0]));
  const holes = literal.isTemplateLiteral() ? literal.get('expressions') : [];
  const inputs: NodePath[] = holes.filter((hole) => !isValue(hole));

  const written = sql ? onlyWritten(sql, values) : new Set<number>();
  const uses = new Set<NodePath>([path]);
  for (const use of uses) {
    const outer = outwards(use);
    for (const part of outer) {
      const companions = companionsOf(part);
      const bound = parametersAmong(companions);
      const free = bound.filter((_, index) => written.has(index));
      const choosing = free.length > 0 ? bound.filter((one) => !free.includes(one)) : companions;
      inputs.push(...choosing.flatMap((one) => withoutNamedValues(one, sql, values)));
      // A value may change, but not its place in the list.
      if (free.length > 0) clauses.push(...gapsBetween(bound));
    }
    for (const further of outer.flatMap(usesThrough)) uses.add(further);
    // A statement that is put together step by step.
    if (use.isIdentifier() && !use.scope.getBinding(use.node.name)?.constant) inputs.push(use);
  }
  return { whole: outwards(path).at(-1) ?? path, clauses, inputs };
}

/** The text behind the `CLOSE_TICKETS` of `pool.query(CLOSE_TICKETS, […])`, if another file has it. */
function importedBy(name: NodePath): NodePath | undefined {
  if (name.key !== 0 || !name.isIdentifier() || !/^(query|execute|prepare|raw)$/.test(nameOf(name.parent)))
    return undefined;
  const { definition } = originOf(name);
  return definition && moduleOf(definition) !== moduleOf(name) ? definition : undefined;
}

/** Of `{ title, id }` for `SET title = @title WHERE id = @id`, only the `id`. */
function withoutNamedValues(given: NodePath, sql: Sql | undefined, values: Range): NodePath[] {
  if (!sql || !given.isObjectExpression()) return [given];
  const marks = matchesIn(sql, /(?<!:)[@:$][a-z_]\w*/gi);
  const isOnlyWritten = ({ node }: NodePath): boolean => {
    const own = marks.filter(({ text }) => text.slice(1) === nameOf(node));
    return own.length > 0 && own.every(({ range }) => givesValue(sql, values, range));
  };
  const fields = given.get('properties');
  return fields.some(isOnlyWritten) ? fields.filter((field) => !isOnlyWritten(field)) : [given];
}

function givesValue(sql: Sql, values: Range, mark: Range): boolean {
  return contains(values, mark) && /[=+-]\s*$/.test(sql.text.slice(0, mark[0] - sql.offset));
}

/** The positions, from 0, of the parameters that only give a column its value. */
function onlyWritten(sql: Sql, values: Range): Set<number> {
  const hasHoles = t.isTemplateLiteral(sql.nodePath.node) && sql.nodePath.node.expressions.length > 0;
  const marks = hasHoles ? [] : matchesIn(sql, /\?|\$\d+/g);
  const positions = marks.map(({ text, range }, index) => ({
    position: text === '?' ? index : Number(text.slice(1)) - 1,
    isValue: givesValue(sql, values, range),
  }));
  const choosing = positions.filter(({ isValue }) => !isValue).map(({ position }) => position);
  return new Set(positions.map(({ position }) => position).filter((position) => !choosing.includes(position)));
}

/** The values in order, whether they are given as one list or one by one. None if a spread hides their places. */
function parametersAmong(companions: readonly NodePath[]): NodePath[] {
  const [first] = companions;
  if (first?.listKey !== 'arguments') return [];
  const bound = first.isArrayExpression() ? (first.get('elements') as NodePath[]) : companions;
  return bound.length > 1 && bound.every((one) => one.isExpression()) ? [...bound] : [];
}

function gapsBetween(parts: readonly NodePath[]): Range[] {
  const ranges = parts.map(({ node }) => rangeOf(node));
  return ranges.slice(1).map(([start], index) => [ranges[index]?.[1] ?? start, start]);
}

/** The expression, and those round it that carry the statement on, up to its result. */
function outwards(path: NodePath): NodePath[] {
  const outer = path.parentPath;
  const carries =
    outer && !outer.isFunction() && !outer.isAwaitExpression() && (outer.isExpression() || outer.isObjectProperty());
  return [path, ...(carries ? outwards(outer) : [])];
}

/** What stands beside a part of the statement: more text, or the values of its parameters. */
function companionsOf(part: NodePath): NodePath[] {
  const outer = part.parentPath;
  if (!outer) return [];
  if (outer.isTemplateLiteral()) return [outer];
  if (outer.isBinaryExpression()) return [part.getOpposite() as NodePath];
  if (part.isObjectProperty()) return /^(text|sql|query)$/.test(nameOf(part.node)) ? siblingsOf(part) : [];
  if (outer.isArrayExpression()) return siblingsOf(part);
  if (!isCall(outer.node) || /^(then|catch|finally)$/.test(nameOf(outer.node))) return [];
  return argumentsOf(outer as NodePath<Call>).filter((other) => other.node !== part.node && !other.isFunction());
}

function siblingsOf(path: NodePath): NodePath[] {
  return [...path.getAllPrevSiblings(), ...path.getAllNextSiblings()].filter(({ node }) => node);
}

/** Where the variable or field that is given this part is read. */
function usesThrough(part: NodePath): NodePath[] {
  const { parent, key, scope } = part;
  // What a statement gives when it is run is no statement.
  if (methodOf(part.node) === 'run') return [];
  if (key !== 'init' && key !== 'value' && !(key === 'right' && t.isAssignmentExpression(parent))) return [];
  const holder = t.isVariableDeclarator(parent) ? parent.id : t.isAssignmentExpression(parent) ? parent.left : parent;
  if (t.isIdentifier(holder)) return scope.getBinding(holder.name)?.referencePaths ?? [];
  const fields: NodePath[] = [];
  scope.getProgramParent().path.traverse({
    MemberExpression: (member) => void (nameOf(member.node) === nameOf(holder) && fields.push(member)),
  });
  return fields;
}
