// The kills to replay: the ledger as the base has it, and each one's mutant as it stands today.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkAbort } from '../../base/abort.js';
import { groupBy } from '../../base/collections.js';
import { WaylayError } from '../../base/errors.js';
import { findCandidates } from '../../candidates/candidates.js';
import { type Kill, killFormat, pathOf } from '../../ledger/kill.js';
import { loadSafety } from '../../plan/safety/safety.js';
import { readBlobs } from '../../project/diff.js';
import { parseVersioned } from '../../project/format.js';
import { git } from '../../project/git.js';
import { isWithin } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { Lines } from '../../syntax/code/lines.js';
import { parseSource, UnreadableSource } from '../../syntax/parse.js';
import type { Located } from './verification.js';

/** The change may add kills and accept losses. It cannot take an entry away, or alter one. */
export async function withKillsAt(project: Project, commit: string, current: readonly Kill[]): Promise<Kill[]> {
  const listing = await git(project.dir, 'ls-tree', '-r', '-z', commit, '--', '.waylay/ledger/');
  const entries = [...listing.matchAll(/\d+ blob (\w+)\t([^\0]+\.json)\0/g)].map(([, blob = '', path = '']) => ({
    blob,
    path,
  }));
  const texts = await readBlobs(
    project.repository,
    entries.map(({ blob }) => blob),
  );
  const kills = new Map(current.map((kill) => [pathOf(kill), kill]));
  for (const { blob, path } of entries) {
    const kill = parseVersioned(`${commit.slice(0, 7)}:${path}`, texts.get(blob) ?? '', killFormat);
    const { lossAccepted } = kills.get(pathOf(kill)) ?? kill;
    kills.set(pathOf(kill), { ...kill, lossAccepted });
  }
  return [...kills.values()];
}

/** By mutant id. The break is made anew by its operator, so no code from the ledger is ever run. */
export async function locate(
  project: Project,
  kills: readonly Kill[],
  signal: AbortSignal,
): Promise<Map<string, Located>> {
  const found = new Map<string, Located>();
  const safety = loadSafety(project);
  for (const [path, own] of groupBy(kills, ({ mutant }) => mutant.file)) {
    await checkAbort(signal);
    const file = join(project.dir, path);
    if (!isWithin(project.repository, file) || !existsSync(file)) continue;
    const source = readFileSync(file, 'utf8');
    const parsed = parseOrRefuse(path, source);
    const harmOf = safety.inFile(parsed);
    const wanted = new Set(own.map(({ mutant }) => mutant.id));
    for (const { mutant, focus } of findCandidates(parsed, new Lines(source).all)) {
      if (wanted.has(mutant.id) && !harmOf({ mutant, focus })) found.set(mutant.id, { mutant, source });
    }
  }
  return found;
}

function parseOrRefuse(path: string, source: string): ReturnType<typeof parseSource> {
  try {
    return parseSource(path, source);
  } catch (error) {
    if (!(error instanceof UnreadableSource)) throw error;
    throw new WaylayError(
      `${path} has kills in the ledger, and cannot be read: ${error.message}.`,
      'Correct the file.',
    );
  }
}
