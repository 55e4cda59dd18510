// Reads the SQL in a string or template, well enough to find its clauses and conditions.
import * as t from '@babel/types';
import type { Break, Range, Visitor } from '../operator.js';
import type { NodePath } from '../traverse.js';
import { rangeOf } from './lines.js';
import { nameOf } from './syntax.js';

export interface Sql {
  readonly nodePath: NodePath;
  /** The literal's text, as long as in the source. Each `${…}` is a run of `?`, and quotes and comments are blanked. */
  readonly text: string;
  /** Where `text` starts in the file. */
  readonly offset: number;
}

const STATEMENT =
  /^[\s(]*(SELECT\s[\s\S]*\bFROM\b|WITH\s[\s\S]*\bAS\s*\(|INSERT\s[\s\S]*\bINTO\b|UPDATE\s[\s\S]*\bSET\b|DELETE\s[\s\S]*?\bFROM\b|DELETE\s+FROM\b)/i;
const FRAGMENT = /^[\s?]*(WHERE|AND|OR|HAVING|ORDER BY|LIMIT|((LEFT|INNER) )?JOIN)\s/;
/** In small letters those words can open a sentence too, so a comparison must follow. */
const QUIET_FRAGMENT = /^[\s?]*(where|and|or|having|((left|inner) )?join)\s[\s\S]*\w (=|!=|<>|[<>]=?) \S/;
const TAKES_SQL = /sql|query|^(prepare|exec|execute|raw|run|all|unsafe)$/i;

export function sqlIn(nodePath: NodePath, source: string): Sql | undefined {
  const { node, parent } = nodePath;
  if (!t.isStringLiteral(node) && !t.isTemplateLiteral(node)) return undefined;
  const text = masked(node, source);
  const keyword = STATEMENT.exec(text)?.[1]?.match(/\w+/)?.[0];
  // "Select a file from the list" is prose.
  const isStatement =
    keyword &&
    (keyword === keyword.toUpperCase() ||
      (/[*=?$]/.test(text.replace(/\?\s*$/, '')) && keyword === keyword.toLowerCase()));
  const isTaken = TAKES_SQL.test(nameOf(t.isTaggedTemplateExpression(parent) ? parent.tag : parent));
  const isFragment = FRAGMENT.test(isTaken ? text.toUpperCase() : text) || QUIET_FRAGMENT.test(text);
  return isStatement || (keyword && isTaken) || isFragment
    ? { nodePath, text, offset: rangeOf(node)[0] + 1 }
    : undefined;
}

function masked(node: t.StringLiteral | t.TemplateLiteral, source: string): string {
  const [start, end] = rangeOf(node);
  let text = '';
  for (const [from, to] of t.isTemplateLiteral(node) ? node.quasis.map(rangeOf) : [[start + 1, end - 1] as const]) {
    text = text.padEnd(from - start - 1, '?') + source.slice(from, to);
  }
  return text
    .replace(/\\[\s\S]/g, (escaped) => (/['"`]/.test(escaped) ? `${escaped[1]}${escaped[1]}`.replace(/^./, '_') : '  '))
    .replace(/'[^']*'|"[^"]*"|`[^`]*`|--.*|\/\*[\s\S]*?\*\//g, (found) =>
      (/^[-/]/.test(found) ? ' ' : '_').repeat(found.length),
    );
}

/** The visitor of an operator that works on SQL text. */
export function inSql(find: (sql: Sql, source: string) => Iterable<Break>): Visitor {
  const finder = (path: NodePath, source: string): Iterable<Break> => {
    const sql = sqlIn(path, source);
    return sql ? find(sql, source) : [];
  };
  return { StringLiteral: finder, TemplateLiteral: finder };
}

export interface Match {
  readonly range: Range;
  readonly text: string;
}

export function matchesIn({ text, offset }: Sql, pattern: RegExp): Match[] {
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
    range: [offset + index, offset + index + found.length],
    text: found,
  }));
}

const BOUNDARY =
  /[();]|\b(?:WHERE|HAVING|AND|OR|BETWEEN|CASE|END|(?:GROUP|ORDER)\s+BY|LIMIT|OFFSET|FETCH|RETURNING|UNION|EXCEPT|INTERSECT|FOR\s+(?:UPDATE|SHARE)|ON\s+CONFLICT|(?:(?:LEFT|RIGHT|FULL|INNER|CROSS)\s+(?:OUTER\s+)?)?JOIN)\b/gi;

/** The operands of AND and OR, and what follows WHERE or HAVING. One that goes on in another string is left out. */
export function conditionsIn(sql: Sql): Match[] {
  const boundaries = matchesIn(sql, BOUNDARY).map(({ range, text }) => ({ range, word: text.toUpperCase() }));
  // The AND of `BETWEEN 1 AND 2` joins no conditions.
  for (const [index, { word }] of boundaries.entries()) {
    if (word !== 'BETWEEN') continue;
    const and = boundaries.slice(index).find((later) => later.word === 'AND');
    for (const part of [boundaries[index], and]) if (part) part.word = '';
  }
  return boundaries.flatMap(({ word, range: [, from] }, index) => {
    if (!/^(WHERE|HAVING|AND|OR)$/.test(word)) return [];
    let depth = 0;
    const stop = boundaries.slice(index + 1).find((later) => {
      if (later.word === '(' || later.word === 'CASE') depth++;
      else if (later.word === ')' || later.word === 'END') return depth-- === 0;
      return depth === 0 && later.word !== '';
    });
    const padded = sql.text.slice(from - sql.offset, stop && stop.range[0] - sql.offset);
    const text = padded.trim();
    const isUnfinished = depth > 0 || /^$|['"`]|([=<>,]|\b(IN|LIKE|IS|NOT))$|\bTHEN\b(?![\s\S]*\bEND\b)/i.test(text);
    const start = from + padded.indexOf(text);
    return isUnfinished ? [] : [{ text, range: [start, start + text.length] as const }];
  });
}

/** `keyword` in the letter case that the statement's own keywords have. */
export function cased(keyword: string, { text }: Sql): string {
  return /^[^a-zA-Z]*[a-z]/.test(text) ? keyword.toLowerCase() : keyword;
}
