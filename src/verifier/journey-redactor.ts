// `--redact`: rebuilds what a run says from the fields that are known to tell nothing of the journeys.
import { WaylayError } from '../base/errors.js';
import { count } from '../base/text.js';
import type { Journey } from '../model/journey.js';
import type { Progress } from '../model/progress.js';
import type { JudgedMutant, Report, ReportedJourney } from '../model/report.js';
import type { Inconclusive, Killed, Survived, Verdict } from '../model/verdict.js';

export const withheld = 'Withheld by --redact.';

/**
 * Optional fields must be named too. A field that is added later then fails to compile here until someone chooses to show
 * or hide it, where it would otherwise vanish and could change what the report says.
 */
type EveryField<T> = { readonly [Key in keyof Required<T>]: T[Key] };

export class JourneyRedactor {
  /** An id is a hash of a title, against which a guess could be checked. So journeys are numbered as they are met. */
  readonly #numbers = new Map<string, number>();

  id(id: string): string {
    if (!this.#numbers.has(id)) this.#numbers.set(id, this.#numbers.size + 1);
    return `journey-${this.#numbers.get(id)}`;
  }

  journey({ id, runner }: Journey): Journey {
    const alias = this.id(id);
    return { id: alias, runner, file: 'redacted', line: 1, titlePath: [alias.replace('-', ' ')], tags: [] };
  }

  /** `plain` are the warnings that are known to come from the plan, which has not seen the journeys. */
  report(report: Report, plain: readonly string[]): Report {
    const { version, shard, outcome, sample, exact, base, runners, skipped, checks, ms } = report;
    const journeys = report.journeys.map(
      (journey): ReportedJourney => ({ ...this.journey(journey), standing: journey.standing, ms: journey.ms }),
    );
    const files = report.files.map((file) => ({ ...file, mutants: file.mutants.map((one) => this.#mutant(one)) }));
    const others = report.warnings.filter((warning) => !plain.includes(warning)).length;
    return {
      version,
      shard,
      outcome: outcome.kind === 'untrusted' ? { kind: 'untrusted', cause: withheld, remedy: seeMore } : outcome,
      sample,
      exact,
      base,
      runners,
      files,
      skipped,
      journeys,
      checks: checks && { ...checks, setAside: checks.setAside.map((check) => ({ ...check, message: '' })) },
      warnings: [...plain, ...(others > 0 ? [`--redact withholds ${count(others, 'warning')}.`] : [])],
      ms,
      touched: undefined,
    } satisfies EveryField<Report>;
  }

  /** Undefined for what may quote a command or a journey. */
  progress(progress: Progress): Progress | undefined {
    if (progress.kind === 'note') return undefined;
    return progress.kind === 'verdict' ? { ...progress, mutant: this.#mutant(progress.mutant) } : progress;
  }

  error(error: unknown): Error {
    const cause = `The journeys could not be run. The cause may quote them. ${withheld}`;
    return error instanceof WaylayError ? new WaylayError(cause, seeMore, error.exitStatus) : new Error(cause);
  }

  #mutant(mutant: JudgedMutant): JudgedMutant {
    const reachedBy = mutant.reachedBy.map((id) => this.id(id));
    return { ...mutant, verdict: this.#verdict(mutant.verdict), reachedBy, trials: [] };
  }

  #verdict(verdict: Verdict): Verdict {
    switch (verdict.kind) {
      case 'killed': {
        const journey = this.id(verdict.journey);
        const before = verdict.sequence.slice(0, -1).map((id) => this.id(id));
        const [first = journey, ...rest] = [...before, journey];
        const hidden = { message: withheld, step: undefined };
        return {
          kind: 'killed',
          how: verdict.how,
          stopsStart: verdict.stopsStart,
          journey,
          sequence: [first, ...rest],
          ...hidden,
        } satisfies EveryField<Killed>;
      }
      case 'survived': {
        const [first, ...rest] = verdict.passed;
        const numbered = ({ journey }: { journey: string }) => ({ journey: this.id(journey) });
        const { kind, why, uncompared, hole } = verdict;
        // What a journey saw, and the data that it gave the line, would give it away.
        const hidden = {
          difference: undefined,
          otherDifferences: undefined,
          nothingVisible: undefined,
          operands: undefined,
        };
        return {
          kind,
          why,
          uncompared,
          hole,
          ...hidden,
          passed: [numbered(first), ...rest.map(numbered)],
        } satisfies EveryField<Survived>;
      }
      case 'inconclusive':
        return { kind: 'inconclusive', cause: verdict.cause, detail: withheld } satisfies EveryField<Inconclusive>;
      case 'unreached':
      case 'not-run':
      case 'suppressed':
        return verdict;
    }
  }
}

const seeMore = 'Whoever may see the journeys can run it again without --redact.';
