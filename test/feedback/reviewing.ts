// A project that a test marks, learns in and plans, through the functions behind the commands.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { learn, writeLearned } from '../../src/feedback/learning/learned-rules.js';
import { locate } from '../../src/feedback/locate.js';
import { list } from '../../src/jobs/list.js';
import { markOf, type Word } from '../../src/marks/mark.js';
import { replaceMark } from '../../src/marks/marks.js';
import { placeOf } from '../../src/model/mutant.js';
import { createRepository } from '../project/repository.js';
import type { Files } from '../support/index.js';

/** Its first statement is on line 2. */
export const module = (head: string, ...lines: string[]) =>
  `${head} export function f(a, b, ctx) {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;

export function reviewing(files: Files) {
  const repository = createRepository(files);
  const { dir, open } = repository;
  const mutants = async () => (await list({ cwd: dir, all: true })).files.flatMap((file) => file.mutants);

  async function mark(word: Word, ...places: string[]) {
    const project = await open();
    for (const place of places) {
      const { subject, mark: earlier } = await locate(project, place);
      await replaceMark(project, earlier, markOf(subject, { word }));
    }
  }

  return {
    ...repository,
    mutants,
    dismiss: (...places: string[]) => mark('unproductive', ...places),
    value: (...places: string[]) => mark('productive', ...places),
    async learn() {
      const project = await open();
      const result = await learn(project);
      await writeLearned(project, result);
      return result;
    },
    /** The places that rules whose ids start so have taken. */
    async takenBy(rule: string) {
      const taken = (await mutants()).filter(
        ({ verdict }) => verdict.kind === 'suppressed' && verdict.rule.startsWith(rule),
      );
      return taken.map(placeOf);
    },
    /** The files of a folder of `.waylay/`, by name. */
    stored(folder: string): Record<string, string> {
      const path = join(dir, '.waylay', folder);
      const names = existsSync(path) ? readdirSync(path) : [];
      return Object.fromEntries(names.map((name) => [name, readFileSync(join(path, name), 'utf8')]));
    },
  };
}
