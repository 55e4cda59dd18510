// Says which journey each declared test is. Titles and tables may come from the app, and so change with a mutant.
import { journeyIds } from '../journey-id.cjs';
import { type HostRequest, type Source, sourceKey } from './protocol.cjs';

/** A test with no id is run, but is no journey of the map: a mutant added it, or its whole file is the journey. */
export interface Match {
  readonly id?: string;
  readonly key: string;
}

interface WantedFile {
  /** How many tests it declared for the map. */
  readonly size: number;
  readonly byPlace: Map<string, string>;
}

export class JourneyMatcher {
  readonly #idOf: ReturnType<typeof journeyIds>;
  readonly #files = new Map<string, WantedFile>();
  readonly #declared = new Map<string, number>();
  /** For each wanted id, whether a test has taken it. */
  readonly #taken = new Map<string, boolean>();

  constructor(private readonly request: Pick<HostRequest, 'wanted' | 'nth'>) {
    this.#idOf = journeyIds(request.nth);
    for (const one of request.wanted ?? []) {
      const [place = '', size] = one.key.split('/');
      const file = this.#files.get(sourceKey(one)) ?? { size: Number(size), byPlace: new Map() };
      this.#files.set(sourceKey(one), file);
      file.byPlace.set(place, one.id);
      this.#taken.set(one.id, false);
    }
  }

  /** Must see every test of a file, in order. Returns undefined for a test that is not to run. */
  match(test: Source & { readonly titlePath: readonly string[] }): Match | undefined {
    const place = this.#declared.get(sourceKey(test)) ?? 0;
    this.#declared.set(sourceKey(test), place + 1);
    const [ownId, key] = [this.#idOf(test), String(place)];
    if (!this.request.wanted) return { id: ownId, key };
    const file = this.#files.get(sourceKey(test));
    if (!file) return undefined;

    // A title that holds a random value gives another id each time, but the test keeps its place.
    const id = this.#taken.has(ownId) ? ownId : file.byPlace.get(key);
    if (!id) return place >= file.size || file.byPlace.has('file') ? { key } : undefined;
    if (this.#taken.get(id)) return { key };
    this.#taken.set(id, true);
    return { id, key };
  }

  /** The wanted journeys that a file no longer declares. Call it after the file's last declaration. */
  goneFrom(source: Source): string[] {
    const file = this.hasShrunk(source) ? this.#files.get(sourceKey(source)) : undefined;
    return [...(file?.byPlace.values() ?? [])].filter((id) => !this.#taken.get(id));
  }

  hasShrunk(source: Source): boolean {
    return (this.#declared.get(sourceKey(source)) ?? 0) < (this.#files.get(sourceKey(source))?.size ?? 0);
  }
}
