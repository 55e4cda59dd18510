// What an audit has found so far. Its stages add to this, and its conclusions can be drawn from it at any moment.
import { groupBy } from '../base/collections.js';
import { WaylayError } from '../base/errors.js';
import type { Engine } from '../engine/engine.js';
import type { Verdicts } from '../engine/judge-all.js';
import type { Kill } from '../ledger/kill.js';
import { usableJourneys } from '../mapping/map.js';
import type { Mutant } from '../model/mutant.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import type { Site } from '../slot/sites.js';
import { Assertions } from './assertions.js';
import { AuditedJourneys } from './audited-journeys.js';
import { Blank } from './blank.js';
import { Matrix } from './matrix.js';
import { Observer } from './observer.js';
import type { SuiteCode } from './reading/suite.js';
import type { SuiteMutant } from './reading/suite-code.js';
import { shuffled } from './sample.js';
import { type AuditScope, noneTagged } from './scope.js';
import { Weakenings } from './weakenings.js';

export interface AuditState {
  readonly engine: Engine;
  readonly observer: Observer;
  readonly audited: AuditedJourneys;
  readonly matrix: Matrix;
  readonly assertions: Assertions;
  readonly blank: Blank;
  readonly weakenings: Weakenings;
  /** The journeys that judge the mutants of the score. Undefined for the whole suite. */
  readonly among?: Journeys;
  /** The mutants of the score, in the seeded order, so that those which a budget leaves time for are a fair sample. */
  readonly scored: readonly Mutant[];
  /** One mutant for each line of the app, in scope or not. */
  readonly planned: readonly Site[];
  /** The other ways to break those lines. */
  readonly alternatives: readonly Site[];
  /** By journey id, the ids of the mutants that the ledger says it kills. */
  readonly recorded: ReadonlyMap<string, ReadonlySet<string>>;
  /** Only a journey with no kill is tried on mutants outside the sample. */
  readonly sampled: boolean;
  /** On the mutants of the score. They are those that `run` would give. */
  verdicts: Verdicts;
  /** Whether every search has been taken to its end. */
  finished: boolean;
}

/** `engine` has made its map. */
export function initialState(engine: Engine, scope: AuditScope, code: SuiteCode, ledger: readonly Kill[]): AuditState {
  const { history, instrumented, context } = engine;
  const byId = new Map(instrumented.sites.map((site) => [site.mutant.id, site]));
  const sitesOf = (mutants: readonly Mutant[]): Site[] => mutants.flatMap(({ id }) => byId.get(id) ?? []);
  const admitted = withSetupAndTeardown(history.suite, history.suite.filter(scope.admits));
  const usable = new Set(usableJourneys(history.map));
  const passing = admitted.filter((journey) => usable.has(journey));
  if (passing.length === 0 && scope.tags.length > 0) throw noneTagged(scope.tags);
  if (passing.length === 0)
    throw new WaylayError('No passing journey is in those paths.', 'Name files that hold journeys.');
  const affected = scope.affected?.among(history.map.journeys.map(({ journey }) => journey.file));
  const reaching = new Set(sitesOf(scope.scored).flatMap((site) => history.reaching(site)));
  const journeys = passing.filter((one) => !scope.isNarrow || reaching.has(one) || affected?.has(one.file));

  const observer = new Observer(engine);
  const audited = new AuditedJourneys(context.project, code, history.map, journeys);
  const matrix = new Matrix(observer, audited);
  const standing = ledger.filter(({ lossAccepted }) => !lossAccepted);
  const recorded = [...groupBy(standing, ({ journey }) => journey.id)];
  return {
    engine,
    observer,
    audited,
    matrix,
    assertions: new Assertions(observer, audited),
    blank: new Blank(observer, audited),
    weakenings: new Weakenings(observer, audited, matrix, suiteMutantsIn(scope, audited)),
    among: scope.admitsAll ? undefined : admitted,
    scored: scope.scored,
    planned: sitesOf([...scope.scored, ...scope.unsampled]),
    alternatives: sitesOf(scope.alternatives),
    recorded: new Map(recorded.map(([id, kills]) => [id, new Set(kills.map(({ mutant }) => mutant.id))])),
    sampled: scope.sample !== undefined && scope.unsampled.length > 0,
    verdicts: new Map(),
    finished: false,
  };
}

/** Those in code that an audited journey enters and, for a change, in the files that it edits. */
function suiteMutantsIn({ affected, sample, seed }: AuditScope, audited: AuditedJourneys): SuiteMutant[] {
  const inScope = audited.suiteMutants.filter(
    ({ site, assertion, mutant }) =>
      (affected?.changed.has(mutant.file) ?? true) &&
      (audited.running(site).length > 0 ||
        (audited.coverageOf(site).realms.size === 0 && audited.running(assertion?.owner).length > 0)),
  );
  const taken = new Set(shuffled(inScope, ({ mutant }) => mutant.id, seed).slice(0, sample));
  return inScope.filter((mutant) => taken.has(mutant));
}
