// Finds the mutants of a template that the project's build could reject. No compiler here reads templates, so their
// form decides.
import type { Mutant } from '../../model/mutant.js';
import type { TemplateLanguage } from '../../syntax/markup/template.js';
import { leavesNameUnused, mayNotTypeCheck } from '../../syntax/markup/type-errors.js';
import { type ParsedSource, scriptAt } from '../../syntax/parse.js';

export interface TemplateChecks {
  readonly typed: boolean;
  readonly noUnusedLocals: boolean;
}

/** The commands that type-check each kind of template. Angular's compiler always does. */
const CHECKERS: Readonly<Record<TemplateLanguage, RegExp | undefined>> = {
  vue: /\bvue-tsc\b|\bnux[ti] typecheck\b|\btype-?check\b/,
  svelte: /\bsvelte-check\b/,
  astro: /\bastro check\b/,
  angular: /(?:)/,
  html: undefined,
};

/** Undefined if the file has no template. `build` gives the command that builds it. */
export function templateChecksOf(
  { scripts }: ParsedSource,
  build: () => string,
  noUnusedLocals = false,
): TemplateChecks | undefined {
  const { template, typescript } = scripts.find((script) => script.template) ?? {};
  if (!template) return undefined;
  const typed = Boolean(typescript && CHECKERS[template.language]?.test(build()));
  return { typed, noUnusedLocals: noUnusedLocals && template.language !== 'angular' };
}

/** For each of the mutants that lie in a template, whether the build accepts it. */
export function templateVerdicts(
  parsed: ParsedSource,
  mutants: readonly Mutant[],
  checks: TemplateChecks,
): [Mutant, boolean][] {
  const { source } = parsed;
  return mutants.flatMap((mutant): [Mutant, boolean][] => {
    const script = scriptAt(parsed, mutant.range);
    if (!script?.template) return [];
    const fails = (): boolean =>
      mayNotTypeCheck(script.ast.program, source, mutant) ||
      (checks.noUnusedLocals && leavesNameUnused(source, mutant));
    return [[mutant, !(checks.typed && fails())]];
  });
}
