// Works out, from the declarations of some files, which of their exports a mutant gives another type.

export interface Signatures {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  /** An `any` in `after` may stand for a type that was not printed, and so may hide a change. */
  readonly hasGaps?: boolean;
}

export interface Reach {
  /** The files that export a changed type. */
  readonly paths: readonly string[];
  /** The names of those types, and of the values that have them. */
  readonly names: readonly string[];
}

const DECLARED =
  /^(?:export )?(?:declare )?(?:abstract )?(?:const enum|const|let|var|function|class|interface|type|enum|namespace) ([\w$]+)/;
const LIST = /^((?:import|export) (?:type |[\w$]+, )?)\{ (.*?) \}(.*)/s;
const SYNTAX = new Set(['import', 'export', 'type', 'as']);

export function reachOf(files: readonly Signatures[]): Reach {
  const waiting = new Set(
    files.flatMap(({ path, before, after, hasGaps = false }) => {
      const old = new Set(statementsOf(before));
      return statementsOf(after).map((text) => ({
        path,
        text,
        isNew: !old.has(text) || (hasGaps && /\bany\b/.test(text)),
      }));
    }),
  );
  const names = new Set<string>();
  const paths = new Set<string>();
  // A declaration that names a changed one changes with it.
  for (let count = -1; count !== waiting.size; ) {
    count = waiting.size;
    for (const statement of waiting) {
      const { path, text, isNew } = statement;
      const takesUnnamed = text.startsWith('export *')
        ? names.size > 0
        : names.has('default') && /^import (type )?\w+[ ,]/.test(text);
      if (!isNew && !takesUnnamed && !wordsOf(text).some((word) => names.has(word))) continue;
      waiting.delete(statement);
      if (!text.startsWith('import ')) paths.add(path);
      for (const name of namesOf(text)) names.add(name);
    }
  }
  return { paths: [...paths], names: [...names] };
}

/**
 * The compiler prints each statement from the left margin, and what it holds indented. A list of imports or exports
 * becomes one statement for each name, so that a changed name does not take its neighbours along.
 */
function statementsOf(signature: string): string[] {
  return signature.split(/^(?=[a-z])/m).flatMap((text) => {
    const [, start, list, end] = LIST.exec(text) ?? [];
    return list?.split(', ').map((name) => `${start}{ ${name} }${end}`) ?? [text];
  });
}

function wordsOf(text: string): string[] {
  return text.replace(/from ['"].*/, '').match(/[\w$]+/g) ?? [];
}

function namesOf(statement: string): string[] {
  if (/^export (default |= )/.test(statement)) return ['default'];
  const declared = DECLARED.exec(statement)?.[1];
  return declared ? [declared] : wordsOf(statement).filter((word) => !SYNTAX.has(word));
}
