// The slot's copies of SQLite files from outside the repository. Those inside it are put back with its other files.
import { constants, cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteFolders } from '../probe/sqlite-files.cjs';
import type { RouteSettings } from '../probe/store-routes.cjs';
import type { DataState, StoreCopy } from './store.js';

const copy = (from: string, to: string): void =>
  cpSync(from, to, { recursive: true, mode: constants.COPYFILE_FICLONE });

/** The probe makes each copy as a driver first opens the file. */
export function sqliteCopies(settings: RouteSettings): Omit<StoreCopy, 'tables'> & { stamp(): string } {
  const { start, own } = sqliteFolders(settings);
  const keptAs = (state: DataState): string => `${own}-${state}`;
  mkdirSync(own, { recursive: true });
  return {
    /** Changes whenever a file does. */
    stamp: () =>
      readdirSync(own, { recursive: true, encoding: 'utf8' })
        .map((path) => `${path} ${statSync(join(own, path), { throwIfNoEntry: false })?.mtimeMs}`)
        .join(),
    async restore(state) {
      for (const id of readdirSync(own)) {
        rmSync(join(own, id), { recursive: true, force: true });
        const source = [join(keptAs(state), id), join(keptAs('start'), id), join(start, id)].find(existsSync);
        if (source) copy(source, join(own, id));
      }
      return true;
    },
    async keep(state) {
      rmSync(keptAs(state), { recursive: true, force: true });
      copy(own, keptAs(state));
    },
  };
}
