// Remembers a copy's files and data as the builds left them, so that each variant of the sources is built only once.
import type { SlotData } from '../data/slot-data.js';
import type { DataState } from '../data/store.js';
import type { ChannelEvent } from '../probe/events.cjs';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import type { Channel } from './channel.js';
import type { Copy, FileState } from './copy.js';
import { filesWithOwnData } from './own-data.js';

/** The sources to build, as texts over the project's own, by path. A null takes the file out. */
export interface Variant {
  readonly key: string;
  readonly texts: ReadonlyMap<string, string | null>;
}

/** One pass through a variant's build steps, which must come in the same order each time. */
export interface Build {
  /** Does the next step, unless an earlier pass has. */
  next(step: () => Promise<void>): Promise<void>;
  /** What ran during the steps, whenever that was. */
  events(): readonly ChannelEvent[];
}

interface Built {
  files: FileState;
  data: DataState;
  stepsDone: number;
  /** The steps that every pass does again, since what they did to the data could not be kept by itself. */
  readonly repeated: Set<number>;
  readonly events: ChannelEvent[];
}

export class Builds {
  /** The first variant to be built stays. Of the others, only the latest does. */
  readonly #built = new Map<string, Built>();
  readonly #pristine: FileState;
  #keptForFirst = 0;
  #present: string | undefined;

  constructor(
    private readonly copy: Copy,
    private readonly channel: Channel,
    private readonly data: SlotData,
    private readonly project: Project,
  ) {
    this.#pristine = filesWithOwnData(copy, data);
  }

  /** Puts the files and the data back as the variant's builds so far have left them. */
  async restore(variant: Variant, cold: boolean): Promise<Build> {
    const built = this.#built.get(variant.key) ?? this.#add(variant);
    await this.data.restore(built.data);
    this.copy.restore(built.files);
    if (cold || this.#present !== variant.key) this.copy.clearPackageCaches();
    this.#present = variant.key;
    let steps = 0;
    return {
      next: async (step) => {
        if (++steps > built.stepsDone) await this.#keep(built, step);
        else if (built.repeated.has(steps)) await step();
      },
      events: () => built.events,
    };
  }

  forget(): void {
    this.#built.clear();
    this.#present = undefined;
    this.#keptForFirst = 0;
  }

  #add({ key, texts }: Variant): Built {
    for (const other of [...this.#built.keys()].slice(1)) this.#built.delete(other);
    this.copy.forgetKeptAfter(this.#keptForFirst);
    const inRepository = [...texts].map(([path, text]) => [repositoryPath(this.project, path), text] as const);
    const files = this.copy.withTexts(this.#pristine, inRepository);
    const built: Built = { files, data: 'start', stepsDone: 0, repeated: new Set(), events: [] };
    this.#built.set(key, built);
    return built;
  }

  async #keep(built: Built, step: () => Promise<void>): Promise<void> {
    const earlier = this.channel.take();
    const isFirst = built === this.#built.values().next().value;
    const keepData = this.data.watch();
    built.files = await this.copy.keep(built.files, step);
    built.stepsDone++;
    const state = isFirst ? 'first' : 'latest';
    const data = await keepData(state);
    if (data === 'kept') built.data = state;
    if (data === 'not kept') built.repeated.add(built.stepsDone);
    built.events.push(...this.channel.take().filter(({ kind }) => kind !== 'store-not-ready'));
    for (const event of earlier) this.channel.emit(event);
    if (isFirst) this.#keptForFirst = this.copy.keptCount;
  }
}
