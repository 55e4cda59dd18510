// Draws an audit's conclusions from what it has found. Where a search is not finished, it concludes nothing.

import { sumBy } from '../base/collections.js';
import { realmWithNoProbe } from '../judge/unreached.js';
import type { ReportedJourney } from '../model/report.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Site } from '../slot/sites.js';
import { type Audit, type AuditedJourney, type Column, findingKinds, type JourneyFault, signs } from './audit.js';
import { smallestCover } from './cover.js';
import type { Cell } from './matrix.js';
import type { AuditState } from './state.js';

const signOf: Record<Cell['state'], string> = {
  killed: signs.killed,
  failed: signs.failed,
  passed: signs.passed,
  'no-start': signs.untried,
  spared: signs.untried,
  unsure: signs.untried,
};

export class Conclusions {
  /** The columns of the matrix. */
  readonly #sites: readonly Site[];
  readonly #reaching: ReadonlyMap<Site, ReadonlySet<SuiteJourney>>;
  readonly #killers: ReadonlyMap<Site, readonly SuiteJourney[]>;
  /** The mutants that every journey but their one killer is known to let through. */
  readonly #killedOnce: ReadonlySet<Site>;
  readonly #states = new Map<SuiteJourney, ReadonlySet<Cell['state'] | undefined>>();

  constructor(readonly state: AuditState) {
    const { matrix, verdicts, planned } = state;
    this.#killers = new Map(matrix.sites.map((site) => [site, matrix.having(site, 'killed')]));
    this.#sites = matrix.sites
      .filter((site) => verdicts.has(site.mutant.id) || this.#killers.get(site)?.length)
      .sort((a, b) => a.id - b.id);
    this.#reaching = new Map([...planned, ...this.#sites].map((site) => [site, new Set(matrix.reaching(site))]));
    const isSpent = (site: Site, journey: SuiteJourney): boolean =>
      /^(killed|passed|no-start)$/.test(matrix.cell(site, journey)?.state ?? '');
    this.#killedOnce = new Set(
      this.#sites.filter(
        (site) =>
          this.#killers.get(site)?.length === 1 &&
          [...(this.#reaching.get(site) ?? [])].every((one) => isSpent(site, one)),
      ),
    );
  }

  get matrix(): Column[] {
    return this.#sites.map((site) => {
      const { id, file, location, operator, description } = site.mutant;
      const killedBy = (this.#killers.get(site) ?? []).map((journey) => journey.id);
      return {
        id,
        file,
        line: location.start.line,
        operator,
        description,
        killedBy,
        scored: this.state.verdicts.has(id),
      };
    });
  }

  get smallestSet(): Audit['smallestSet'] {
    const { observer, audited, matrix } = this.state;
    const times = new Map(observer.engine.history.map.journeys.map(({ journey, ms }) => [journey.id, ms]));
    const members = audited.journeys.map((journey) => ({
      journey,
      ms: times.get(journey.id) ?? 0,
      kills: new Set(matrix.killsOf(journey)),
    }));
    const journeys = observer.withNeeds(smallestCover(members).map(({ journey }) => journey)).map(({ id }) => id);
    return { journeys, ms: sumBy(journeys, (id) => times.get(id) ?? 0) };
  }

  journeyOf(reported: ReportedJourney, journey: SuiteJourney): AuditedJourney {
    const { audited, matrix, assertions, blank } = this.state;
    const kills = matrix.killsOf(journey);
    const stands = audited.has(journey) && !audited.isSetupJourney(journey);
    const killsNone = stands && this.killsNothing(journey);
    const at = (kind: JourneyFault['kind']): JourneyFault => ({ kind, file: journey.file, line: journey.line });
    const unchecked: JourneyFault['kind'][] = [
      ...(assertions.areChecked(journey) ? [] : (['swallowed'] as const)),
      ...(audited.canRead(journey) ? [] : (['never-ran', 'no-assertion'] as const)),
      ...(blank.isTried(journey) ? [] : (['passes-blank'] as const)),
      ...(!stands || kills.length > 0 || killsNone ? [] : (['no-kills'] as const)),
    ];
    const isShared = (site: Site): boolean =>
      !/^(killed|failed)$/.test(matrix.cell(site, journey)?.state ?? '') ||
      (this.#killers.get(site) ?? []).some((one) => one !== journey);
    const signAt = (site: Site): string => {
      const cell = matrix.cell(site, journey);
      return cell ? signOf[cell.state] : this.#reaching.get(site)?.has(journey) ? signs.untried : signs.unreached;
    };
    return {
      ...reported,
      title: reported.titlePath.join(' › '),
      kills: kills.length,
      onlyKills: kills.filter((site) => this.#killedOnce.has(site)).map(({ mutant }) => mutant.id),
      addsNone: stands && this.state.finished && !this.statesOf(journey).has(undefined) && this.#sites.every(isShared),
      assertions: assertions.countOf(journey),
      findings: [
        ...(audited.has(journey) ? assertions.findingsOf(journey) : []),
        ...(blank.passing.has(journey.id) ? [at('passes-blank')] : []),
        ...(killsNone ? [at('no-kills')] : []),
      ],
      unchecked: audited.has(journey) ? unchecked : [...findingKinds],
      row: this.#sites.map(signAt).join(''),
    };
  }

  /** It has been tried against every planned mutant that it reaches, and let each one through. */
  killsNothing(journey: SuiteJourney): boolean {
    const { observer, matrix, planned } = this.state;
    // Where some code runs with no probe, the map does not say all that a journey reaches.
    if (realmWithNoProbe(observer.engine.history.map)) return false;
    const isSpent = [...this.statesOf(journey)].every((state) => state === 'passed' || state === 'no-start');
    return this.state.finished && planned.length > 0 && isSpent && matrix.killsOf(journey).length === 0;
  }

  /** The states of its cells for the planned mutants that it reaches. Undefined stands for those not tried. */
  statesOf(journey: SuiteJourney): ReadonlySet<Cell['state'] | undefined> {
    const { matrix, planned } = this.state;
    const states =
      this.#states.get(journey) ??
      new Set(
        planned
          .filter((site) => this.#reaching.get(site)?.has(journey))
          .map((site) => matrix.cell(site, journey)?.state),
      );
    this.#states.set(journey, states);
    return states;
  }
}
