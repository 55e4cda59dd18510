// The rules of a project, and what they say of each candidate mutant.
import { WaylayError } from '../base/errors.js';
import type { Suppression } from '../model/mutant.js';
import type { Project } from '../project/project.js';
import { closest } from '../project/spelling.js';
import { type ParsedSource, scriptAt } from '../syntax/parse.js';
import type { NodePath } from '../syntax/traverse.js';
import { type Aridness, createAridness } from './aridness.js';
import { appliesTo, coversFile } from './file-patterns.js';
import { type CommentFilter, readIgnoreComments } from './ignore-comments.js';
import { moduleOpener } from './modules.js';
import type { Rule } from './rule.js';
import { builtInRules, projectRules } from './rule-files.js';
import { nodeFinder } from './syntax.js';

/** A break of the code in `range`: an expression, a statement, a property, some arguments or a link of a chain. */
export interface Candidate {
  readonly range: readonly [start: number, end: number];
  readonly operator: string;
  readonly id: string;
}

export interface FileRules {
  suppression(candidate: Candidate): Suppression | undefined;
}

export interface Rules {
  /** The project's rules, then the built-in ones, without those that the config turns off. */
  readonly active: readonly Rule[];
  readonly disabled: readonly Rule[];
  inFile(parsed: ParsedSource, isHonoured?: CommentFilter): FileRules;
  /** The file's programs, whose imports can be followed. Each imported module is parsed once for all callers. */
  open(parsed: ParsedSource): NodePath[];
}

export async function loadRules(project: Project): Promise<Rules> {
  const all = [...projectRules(project), ...builtInRules()];
  refuseDuplicates(all);
  const disabled = project.config.disableRules.flatMap((id) => rulesNamed(id, all));
  return {
    ...applyRules(
      project,
      all.filter((rule) => !disabled.includes(rule)),
    ),
    disabled,
  };
}

export function applyRules(project: Project, active: readonly Rule[]): Rules {
  const open = moduleOpener(project);
  const judges = new Map<string, Aridness>();

  /** Operators that no rule singles out share one set of answers. */
  function judgeFor(operator: string): Aridness {
    const key = active.some(({ operators }) => operators?.includes(operator)) ? operator : '';
    const rules = () => active.filter(({ operators }) => operators?.includes(operator) ?? true);
    const judge = judges.get(key) ?? createAridness((module) => rules().filter((rule) => appliesTo(rule, module)));
    judges.set(key, judge);
    return judge;
  }

  function inFile(parsed: ParsedSource, isHonoured?: CommentFilter): FileRules {
    const scripts = open(parsed).map((program) => ({
      program,
      nodeAt: nodeFinder(program),
      ignoredBy: readIgnoreComments(program, isHonoured),
    }));
    const wholeFile = active.filter((rule) => coversFile(rule, parsed, isHonoured));
    return {
      suppression({ range: [start, end], operator }) {
        const holder = scriptAt(parsed, [start, end])?.ast.program;
        const script = scripts.find(({ program }) => program.node === holder) ?? scripts[0];
        const ignored = scripts.map(({ ignoredBy }) => ignoredBy(start, operator)).find(Boolean);
        if (ignored || !script) return ignored;
        const rule =
          wholeFile.find(({ operators }) => operators?.includes(operator) ?? true) ??
          judgeFor(operator)(script.nodeAt({ start, end }), { start, end })?.rule;
        return rule && { rule: rule.id, reason: rule.reason };
      },
    };
  }

  return { active, disabled: [], inFile, open };
}

/** One rule by its id, or a family, such as `logging`, by the start of its ids. */
function rulesNamed(name: string, all: readonly Rule[]): Rule[] {
  const named = all.filter(({ id }) => `${id}/`.toLowerCase().startsWith(`${name}/`.toLowerCase()));
  if (named.length > 0) return named;
  const meant =
    closest(
      name,
      all.flatMap(({ id }) => [id, id.split('/')[0] as string]),
    ) ?? all.find(({ id }) => id.endsWith(`/${name}`))?.id;
  throw new WaylayError(
    `"disableRules" in the config names "${name}", and there is no such rule.`,
    meant ? `Did you mean "${meant}"?` : 'Remove it from the config; docs/rules.md lists the built-in rules.',
  );
}

function refuseDuplicates(rules: readonly Rule[]): void {
  const seen = new Map<string, Rule>();
  for (const rule of rules.toReversed()) {
    const other = seen.get(rule.id);
    if (other) {
      throw new WaylayError(
        `${rule.file}:${rule.line}: the id "${rule.id}" is also used at ${other.file}:${other.line}.`,
        'Give each rule an id of its own.',
      );
    }
    seen.set(rule.id, rule);
  }
}
