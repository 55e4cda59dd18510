// Proves the chosen assertions, all on one twin. Where one fails the choice changes, and the next round proves what is new.
import { groupBy } from '../base/collections.js';
import { count } from '../base/text.js';
import { type Engine, type EngineSetup, withEngine } from '../engine/engine.js';
import type { EngineContext } from '../engine/sandbox.js';
import { journeysToTry } from '../mapping/map.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Site } from '../slot/sites.js';
import type { Candidate, Choice } from './choice.js';
import { Controls, type SoundEdit } from './controls.js';
import { type Edit, EditedJourneys, editsOf } from './edited-journeys.js';

/** The survivors behind their switches, and the suite as it was mapped. */
export type ProofSetup = Required<Pick<EngineSetup, 'instrumented' | 'mapping'>>;

export interface Kill {
  readonly candidate: Candidate;
  readonly journey: string;
}

export class Prover {
  readonly #suite: Journeys;
  readonly #sites: ReadonlyMap<string, Site>;
  readonly #controls: Controls;
  /** By an edit's key and a mutant's id. */
  readonly #kills = new Map<string, Kill>();
  readonly #triedElsewhere = new Set<string>();

  constructor(
    private readonly context: EngineContext,
    private readonly setup: ProofSetup,
    private readonly choice: Choice,
  ) {
    this.#suite = journeysToTry(setup.mapping.map).map(({ journey }) => journey);
    this.#sites = new Map(setup.instrumented.sites.map((site) => [site.mutant.id, site]));
    this.#controls = new Controls(choice);
  }

  /** By mutant id. Each kill was made with just the lines that its journey has in the end. */
  async prove(): Promise<Map<string, Kill>> {
    for (;;) {
      const { edits, kills, open } = this.#standing();
      if (open.size === 0) return kills;
      const edited = new EditedJourneys(edits.flatMap(({ candidates }) => candidates));
      const setup = { ...this.setup, instrumented: edited.beside(this.setup.instrumented) };
      await withEngine(this.context, setup, (engine) => this.#round([...new Set(open.values())], engine, edited));
    }
  }

  /** The present choice: the kills that it has made, and by mutant id the edit that has still to make each other. */
  #standing(): { edits: Edit[]; kills: Map<string, Kill>; open: Map<string, Edit> } {
    const edits = editsOf(this.choice.best(), this.#suite);
    const claims = edits.flatMap((edit) =>
      edit.candidates.flatMap(({ closes }) => [...closes.keys()].map((mutant) => ({ edit, mutant }))),
    );
    const [kills, open] = [new Map<string, Kill>(), new Map<string, Edit>()];
    for (const [mutant, own] of groupBy(claims, ({ mutant }) => mutant)) {
      const kill = own.map(({ edit }) => this.#kills.get(`${edit.key} ${mutant}`)).find(Boolean);
      if (kill) kills.set(mutant, kill);
      else open.set(mutant, own[0].edit);
    }
    return { edits, kills, open };
  }

  async #round(edits: readonly Edit[], engine: Engine, edited: EditedJourneys): Promise<void> {
    const say = (message: string): void => this.context.onProgress({ kind: 'phase', message });
    say(`Running ${count(edits.flatMap(({ candidates }) => candidates).length, 'assertion')} without a mutant`);
    const sound = await this.#controls.passedBy(edits, engine, edited);
    if (sound.length > 1) say('Looking for assertions that others make needless');
    for (const edit of sound) await this.#tryElsewhere(edit, sound, engine, edited);

    const work = [...this.#standing().open].flatMap(([mutant, { key }]) =>
      sound.filter((edit) => edit.key === key).map((edit) => ({ mutant, edit })),
    );
    let done = 0;
    for (const { mutant, edit } of work) {
      say(`Proving kill ${++done} of ${work.length}`);
      await this.#judge(mutant, edit, engine, edited);
    }
  }

  /** The recordings cover few journeys of each survivor, so an assertion in another journey may close it as well. */
  async #tryElsewhere(edit: Edit, sound: readonly SoundEdit[], engine: Engine, edited: EditedJourneys): Promise<void> {
    for (const { closes } of edit.candidates) {
      for (const mutant of [...closes.keys()]) {
        const chosen = new Set(this.choice.best());
        const site = this.#sites.get(mutant) as Site;
        const reaching = new Set(engine.history.reaching(site).map(({ id }) => id));
        const others = sound.filter(
          ({ key, candidates, journeys }) =>
            key !== edit.key &&
            candidates.some((one) => chosen.has(one)) &&
            journeys.some(({ id }) => reaching.has(id)),
        );
        if (others.length === 0 || this.#triedElsewhere.has(mutant)) break;
        this.#triedElsewhere.add(mutant);
        const journeys = withSetupAndTeardown(
          this.#suite,
          others.flatMap(({ after, journeys }) => [...after, ...journeys]),
        );
        const { runs } = await engine.run({ journeys, site: site.id, mostFailures: 3 });
        const causes = runs.flatMap(({ journey, failure }) => {
          const cause = edited.causeOf(failure);
          return cause && !edit.candidates.includes(cause) ? { cause, journey } : [];
        });
        for (const { cause, journey } of causes) this.choice.credit(cause, mutant, journey.id);
        // The candidate is needed for this survivor, whatever becomes of its others.
        if (causes.length === 0) break;
      }
    }
  }

  async #judge(mutant: string, edit: SoundEdit, engine: Engine, edited: EditedJourneys): Promise<void> {
    const claimants = edit.candidates.filter(({ closes }) => closes.has(mutant));
    const [expected] = claimants;
    const id = expected?.closes.get(mutant);
    const journey = engine.history.suite.find((one) => one.id === id) as SuiteJourney;
    const { verdict } = await engine.judgeBy(this.#sites.get(mutant) as Site, journey, edit.after);
    if (verdict.kind !== 'killed' || verdict.journey !== id) {
      for (const candidate of claimants) this.choice.miss(candidate, mutant);
      return;
    }
    const candidate = edit.candidates.find((one) => one === edited.causeOf(verdict)) ?? (expected as Candidate);
    this.choice.credit(candidate, mutant, id);
    this.#kills.set(`${edit.key} ${mutant}`, { candidate, journey: id });
  }
}
