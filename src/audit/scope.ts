// What an audit is asked about: which mutants make its score, which others it may try, and which journeys.
import { join } from 'node:path';
import { groupBy } from '../base/collections.js';
import { WaylayError } from '../base/errors.js';
import type { Journey } from '../model/journey.js';
import type { Mutant, Plan, PlannedFile } from '../model/mutant.js';
import type { PlanOptions } from '../plan/plan.js';
import { isWithin, resolveArgument } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { type ListOptions, planFor } from '../session/plan.js';
import { type AffectedJourneys, affectedSince } from './affected-journeys.js';
import type { SuiteCode } from './reading/suite.js';
import { shuffled } from './sample.js';

export interface ScopeOptions extends ListOptions {
  /** Only journeys with one of these tags. */
  readonly tags?: readonly string[];
  /** How many mutants of the app, and of the suite, to take. */
  readonly sample?: number;
}

export interface AuditScope {
  /** The lines in scope. */
  readonly plan: Plan;
  /** The mutants of the score, in the seeded order in which to try them. */
  readonly scored: readonly Mutant[];
  /** The rest of the app's: a journey is not said to kill nothing until it has met those that it reaches. */
  readonly unsampled: readonly Mutant[];
  /** The other ways to break each line, for a journey or an assertion that the planned ones leave with no kill. */
  readonly alternatives: readonly Mutant[];
  /** All of those, by file. */
  readonly files: readonly Pick<PlannedFile, 'path' | 'source' | 'mutants'>[];
  /** The scope is a change or some of the app's files, so journeys that have nothing to do with it are left out. */
  readonly isNarrow: boolean;
  readonly affected?: AffectedJourneys;
  /** Whether the tags and paths let the journey take part. */
  admits(journey: Journey): boolean;
  readonly admitsAll: boolean;
  readonly tags: readonly string[];
  readonly sample?: number;
  readonly seed: number;
}

/** For an audit that ended before it was planned. */
export const noScope: AuditScope = {
  plan: { files: [], skipped: [], warnings: [] },
  scored: [],
  unsampled: [],
  alternatives: [],
  files: [],
  isNarrow: false,
  admits: () => true,
  admitsAll: true,
  tags: [],
  seed: 0,
};

/** Past this many lines with a mutant, checking and switching every candidate would cost more than it finds. */
const mostWithAlternatives = 2000;

export function hasTag({ tags }: Pick<Journey, 'tags'>, wanted: readonly string[]): boolean {
  const plain = (tag: string): string => tag.replace(/^@/, '').toLowerCase();
  return tags.some((tag) => wanted.map(plain).includes(plain(tag)));
}

export function noneTagged(tags: readonly string[]): WaylayError {
  return new WaylayError(
    `No passing journey has the tag ${tags.join(' or ')}.`,
    "Check its spelling, and that it is a tag in the runner's own sense. A word in a title is not one.",
  );
}

export async function scopeOf(
  project: Project,
  code: SuiteCode,
  options: ScopeOptions & PlanOptions,
): Promise<AuditScope> {
  const { base, seed = 0, tags = [], sample, perLine, signal, onProgress } = options;
  const planOf = (what: ListOptions): Promise<Plan> =>
    planFor(project, { seed, perLine, fallbacks: false, signal, onProgress, ...what });
  if (options.all && base) throw new WaylayError('--all and --base cannot be used together.', 'Choose one.');
  const named = (options.paths ?? []).map((path) => resolveArgument(project, path));
  const holds = (place: string, path: string): boolean => isWithin(place, join(project.dir, path));
  const whole = await planOf({ all: true });
  const appFiles = whole.files.filter(({ path }) => !code.files.has(path));
  const suitePaths = [...code.files.keys(), ...code.unread.keys()];
  const ofSuite = named.filter(
    (place) => suitePaths.some((path) => holds(place, path)) && !appFiles.some(({ path }) => holds(place, path)),
  );
  const paths = named.filter((place) => !ofSuite.includes(place));

  const isNarrow = base !== undefined || paths.length > 0;
  const inScope = isNarrow ? await planOf({ base, all: base === undefined, paths }) : whole;
  const plan = { ...inScope, files: inScope.files.filter(({ path }) => !code.files.has(path)) };
  const wantsAlternatives = perLine !== 'all' && !sample && mutantsOf(appFiles).length <= mostWithAlternatives;
  const every = wantsAlternatives ? (await planOf({ all: true, perLine: 'all' })).files : [];

  const taken = new Set<string>();
  const fresh = (mutants: readonly Mutant[]): Mutant[] =>
    mutants.filter(({ id, file }) => !code.files.has(file) && !taken.has(id) && taken.add(id));
  const scored = fresh(shuffled(mutantsOf(plan.files), ({ id }) => id, seed).slice(0, sample));
  const [unsampled, alternatives] = [fresh(mutantsOf(appFiles)), fresh(mutantsOf(every))];
  const byFile = groupBy([...scored, ...unsampled, ...alternatives], ({ file }) => file);
  const files = appFiles.flatMap(({ path, source }) => {
    const mutants = byFile.get(path)?.sort((a, b) => a.range[0] - b.range[0]);
    return mutants ? { path, source, mutants } : [];
  });

  const affected = plan.base && (await affectedSince(project, plan.base.commit));
  const admits = (journey: Journey): boolean =>
    (tags.length === 0 || hasTag(journey, tags)) &&
    (ofSuite.length === 0 || ofSuite.some((place) => holds(place, journey.file)));
  const admitsAll = tags.length === 0 && ofSuite.length === 0;
  return { plan, scored, unsampled, alternatives, files, isNarrow, affected, admits, admitsAll, tags, sample, seed };
}

function mutantsOf(files: readonly PlannedFile[]): Mutant[] {
  return files.flatMap(({ mutants }) => mutants);
}
