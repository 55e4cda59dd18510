// Which journeys could be a missing one under a new name. One that was already there beside it cannot.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Kill, pathOf } from '../../ledger/kill.js';
import type { Journey } from '../../model/journey.js';
import { gitAnswer } from '../../project/git.js';
import type { Project } from '../../project/project.js';
import type { SuiteJourney } from '../../runners/runner.js';

type Named = Pick<Journey, 'file' | 'titlePath'>;

export class RenameCandidates {
  readonly #withKills: ReadonlySet<string>;
  readonly #texts = new Map<string, Promise<string | undefined>>();

  constructor(
    private readonly project: Project,
    ledger: readonly Kill[],
    /** The commit that the ledger was read from. */
    private readonly ref: string,
  ) {
    this.#withKills = new Set(ledger.map(({ journey }) => journey.id));
  }

  /** The likeliest first. */
  async of(kill: Kill, journeys: readonly SuiteJourney[]): Promise<SuiteJourney[]> {
    const { journey: old } = kill;
    const last = await gitAnswer(
      this.project.dir,
      'log',
      '-1',
      '--format=%H',
      this.ref,
      '--',
      `.waylay/${pathOf(kill)}`,
    );
    const commit = last ?? this.ref;
    const isInHistory = spells(await this.#textAt(commit, old.file), old);
    const likeness = ({ file, titlePath, project }: SuiteJourney): number =>
      2 * Number(titlePath.at(-1) === old.titlePath.at(-1)) +
      2 * Number(file === old.file) +
      Number(project === old.project);

    const renames: SuiteJourney[] = [];
    for (const journey of journeys.filter(({ runner }) => runner === old.runner)) {
      const then = await this.#textAt(commit, journey.file);
      const isSameButForProject =
        journey.file === old.file && journey.titlePath.join('\n') === old.titlePath.join('\n');
      const isUntried = !this.#withKills.has(journey.id);
      // Where titles are computed, or the entry is not committed, git's history cannot say which journeys are new.
      const isKnowable = isInHistory && spells(this.#textNow(journey.file), journey);
      const isNew = isKnowable ? !spells(then, journey) : isUntried && (then === undefined || likeness(journey) > 1);
      if (isNew || (isSameButForProject && isUntried)) renames.push(journey);
    }
    return renames.sort((a, b) => likeness(b) - likeness(a));
  }

  #textNow(file: string): string | undefined {
    const path = join(this.project.dir, file);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  }

  #textAt(commit: string, file: string): Promise<string | undefined> {
    const name = `${commit}:./${file}`;
    const text = this.#texts.get(name) ?? gitAnswer(this.project.dir, 'cat-file', 'blob', name);
    this.#texts.set(name, text);
    return text;
  }
}

/** Each title stands whole in the text, as a string or as a value in YAML. */
function spells(text: string | undefined, { titlePath }: Named): boolean {
  const stands = (title: string): boolean =>
    ['"', "'", '`'].some((mark) => text?.includes(`${mark}${title.replaceAll(mark, `\\${mark}`)}${mark}`)) ||
    (text?.split(/\r?\n/).includes(`name: ${title}`) ?? false);
  return titlePath.every(stands);
}
