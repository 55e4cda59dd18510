// The journeys' files with some candidates written in, and which candidate a failure there is the doing of.
import { stripVTControlCharacters } from 'node:util';
import { groupBy } from '../base/collections.js';
import type { Failure, Journey } from '../model/journey.js';
import type { Journeys } from '../runners/dependencies.js';
import type { InstrumentedFiles, Sources } from '../slot/sites.js';
import { Lines } from '../syntax/code/lines.js';
import type { Candidate } from './choice.js';
import { inOrder, withAdded } from './writing/added-lines.js';

/** The candidates that are in the code of one journey. One may wait for what another needs, so they are proved together. */
export interface Edit {
  /** The same whenever the candidates are. */
  readonly key: string;
  readonly candidates: readonly Candidate[];
  /** All that run that code: one for each row of a table, and for each of the runner's projects. */
  readonly journeys: Journeys;
}

export function editsOf(chosen: readonly Candidate[], suite: Journeys): Edit[] {
  return [...groupBy(chosen, ({ file, test }) => `${test} ${file.path}`).values()].map((candidates) => {
    const [{ file, test }] = candidates;
    const named = new Set(candidates.flatMap(({ closes }) => [...closes.values()]));
    // A runner may give as a journey's line that of a helper which declares it.
    const lines = new Set(suite.flatMap(({ id, line }) => (named.has(id) ? line : [])));
    const runsIt = ({ line }: Journey): boolean => lines.has(line) || (test[0] <= line && line <= test[1]);
    return {
      key: candidates.map(({ key }) => key).join(),
      candidates,
      journeys: suite.filter((journey) => journey.file === file.path && runsIt(journey)),
    };
  });
}

export class EditedJourneys {
  readonly #texts = new Map<string, string>();
  /** By `line file`. */
  readonly #owners = new Map<string, Candidate>();

  constructor(chosen: readonly Candidate[]) {
    for (const [file, candidates] of groupBy(chosen, ({ file }) => file)) {
      const all = inOrder(candidates.flatMap(({ added }) => added));
      const text = withAdded(file.source, all);
      const lines = new Lines(text);
      this.#texts.set(file.path, text);
      let shift = 0;
      for (const { offset, text: own } of all) {
        const owner = candidates.find(({ added }) => added.some((one) => one.offset === offset && one.text === own));
        const end = lines.lineAt(offset + shift + own.length);
        for (let line = lines.lineAt(offset + shift); line < end; line++)
          this.#owners.set(`${line} ${file.path}`, owner as Candidate);
        shift += own.length;
      }
    }
  }

  /** The app's instrumented files, with these texts in place of the journeys'. */
  beside(app: InstrumentedFiles): InstrumentedFiles {
    const journeys = [...this.#texts].map(([path, code]) => ({ path, code, ofSuite: true }));
    return { ...app, files: [...app.files, ...journeys] };
  }

  /** The project as it will be once the lines are in. */
  get plainSources(): Sources {
    return { kind: 'plain', key: 'suggested', texts: this.#texts };
  }

  /** Those whose lines a compiler's or a linter's output points at, as `a.ts:12:5` or `a.ts(12,5)`. */
  namedIn(output: string): Candidate[] {
    const places = [...stripVTControlCharacters(output).matchAll(/([^\s/]+)[:(](\d+)[:,]/g)];
    const named = new Set(places.map(([, name, line]) => `${line} ${name}`));
    const owners = [...this.#owners].filter(([place]) => named.has(place.replace(/ .*[\s/]/, ' ')));
    return [...new Set(owners.map(([, candidate]) => candidate))];
  }

  /** Undefined if it failed on another line, or the runner does not say where. */
  causeOf(failure: Failure | undefined): Candidate | undefined {
    const place = failure?.step?.place;
    return place && this.#owners.get(`${place.line} ${place.file}`);
  }
}
