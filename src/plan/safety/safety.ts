// Holds back the mutants that could do harm. docs/safety.md says which those are.
import { moduleOf, moduleOpener } from '../../arid/modules.js';
import { groupBy } from '../../base/collections.js';
import type { Candidate } from '../../candidates/candidates.js';
import type { Protection } from '../../model/mutant.js';
import type { Project } from '../../project/project.js';
import { hasMarkup } from '../../project/source-kinds.js';
import { codeWithin, holdsNoCode } from '../../syntax/code/inert.js';
import { contains, overlaps } from '../../syntax/code/lines.js';
import { type ParsedSource, parseSource, UnreadableSource } from '../../syntax/parse.js';
import type { NodePath } from '../../syntax/traverse.js';
import { switchesBefore } from './guarded-effects.js';
import { dependentsOf } from './importers.js';
import { namedSwitchAt } from './named-switches.js';
import type { ProtectedCode } from './protected-code.js';
import { rowFilterAt } from './row-filters.js';

/** What a candidate would endanger, if anything. */
export type HarmOf = (candidate: Pick<Candidate, 'mutant' | 'focus'>) => Protection | undefined;

export interface Safety {
  /** With `lines`, which ascend, it answers only for candidates that start on them, and reads fewer other files. */
  inFile(parsed: ParsedSource, lines?: readonly number[]): HarmOf;
}

/** `open` gives a file's programs, with their imports ready to be followed. */
export function loadSafety(project: Project, open = moduleOpener(project)): Safety {
  const known = new Map<string, ReadonlyMap<string, ProtectedCode[]>>();

  /** The code that a file's deletes and switches depend on, by the file that it is in. */
  function protectedBy(path: string, parse: () => ParsedSource): ReadonlyMap<string, ProtectedCode[]> {
    if (!known.has(path)) {
      try {
        const parts = open(parse()).flatMap((program) => protectedIn(program, project.config.disposableData));
        known.set(
          path,
          groupBy(parts, ({ file }) => file),
        );
      } catch (error) {
        if (!(error instanceof UnreadableSource)) throw error;
      }
    }
    return known.get(path) ?? new Map();
  }

  function inFile(parsed: ParsedSource, lines?: readonly number[]): HarmOf {
    // No import of a component is followed, so nothing in one is protected for another file's sake.
    const [program] = hasMarkup(parsed.path) ? [] : open(parsed);
    const importers = program ? dependentsOf(moduleOf(program), parsed, lines) : [];
    const parts = [
      protectedBy(parsed.path, () => parsed),
      ...importers.map(({ path, source }) => protectedBy(path, () => parseSource(path, source))),
    ].flatMap((byFile) => byFile.get(parsed.path) ?? []);
    return (candidate) => {
      const touched = parts.filter((part) => touches(candidate, part, parsed.source));
      return (touched.find(({ protects }) => protects === 'safety-switch') ?? touched[0])?.protects;
    };
  }
  return { inFile };
}

function protectedIn(program: NodePath, disposableData: boolean): ProtectedCode[] {
  const found: ProtectedCode[][] = [];
  const enter = (path: NodePath): void => {
    if (path.key !== 'key' && holdsNoCode(path)) {
      for (const part of codeWithin(path)) part.traverse({ enter });
      path.skip();
    } else found.push(namedSwitchAt(path), switchesBefore(path), disposableData ? [] : rowFilterAt(path));
  };
  program.traverse({ enter });
  const keyOf = ({ protects, file, range, danger, line }: ProtectedCode): string =>
    [protects, file, range, danger, line].join(' ');
  return [...new Map(found.flat().map((part) => [keyOf(part), part])).values()];
}

function touches(
  { mutant, focus }: Parameters<HarmOf>[0],
  { range, danger, line }: ProtectedCode,
  source: string,
): boolean {
  if (mutant.location.start.line === line) return true;
  // What is taken out of a list takes its comma along, and moves the later items up.
  if (!overlaps(mutant.replacement === '' ? mutant.range : focus, range)) return false;
  return !danger || !contains(focus, danger) || mutant.replacement.includes(source.slice(...danger));
}
