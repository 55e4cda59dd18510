// Finds the shards' reports, and refuses a set that is not the whole of one run.
import { realpathSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import glob from 'fast-glob';
import { z } from 'zod';
import { groupBy } from '../base/collections.js';
import { messageOf, WaylayError } from '../base/errors.js';
import { readTextFile } from '../base/files.js';
import { capped, count } from '../base/text.js';
import type { Report, ShardStamp } from '../model/report.js';
import { parseVersioned } from '../project/format.js';
import { outline } from '../report/read.js';
import { mostShards } from './split.js';

export interface Part extends Report {
  readonly shard: ShardStamp;
  /** The file that it was read from, for messages. */
  readonly origin: string;
}

const stamped = z.object({
  runners: z.array(z.string()),
  ms: z.number(),
  shard: z
    .object({
      index: z.int().min(1),
      count: z.int().max(mostShards),
      commit: z.string(),
      source: z.string(),
      settings: z.string(),
      guarded: z.boolean(),
      mutants: z.array(z.string()),
    })
    .refine(({ index, count }) => index <= count, 'Its index is above its count')
    .optional(),
});
const remedy = 'Run that shard again, and keep its .waylay/out folder.';
const format = { ...outline, remedy, schema: z.intersection(outline.schema, stamped.loose()) };

/** In the order of their indexes. */
export function gatherShards(cwd: string, folders: readonly string[]): [Part, ...Part[]] {
  const files = new Set(folders.flatMap((folder) => reportsIn(cwd, folder)).map((file) => realpathSync(file)));
  const parts = [...files].map((file) => readPart(file, relative(cwd, file)));
  const [first, ...rest] = parts.sort((a, b) => a.shard.index - b.shard.index);
  if (!first) throw new WaylayError('No folder was named.', "Name each shard's .waylay/out folder.");
  for (const other of rest) refuseMix(first, other);
  refuseGaps(parts, first.shard);
  return [first, ...rest];
}

/** Takes a report, a folder with one, a project, or a folder of those, as a CI service downloads them. */
function reportsIn(cwd: string, folder: string): string[] {
  const path = resolve(cwd, folder);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isFile()) return [path];
  for (const within of found ? ['', '*/', '*/*/'] : []) {
    const places = ['', 'out/', '.waylay/out/'].map((place) => `${within}${place}report.json`);
    const reports = glob.sync(places, { cwd: path, suppressErrors: true });
    if (reports.length > 0) return reports.map((report) => join(path, report));
  }
  throw new WaylayError(
    found ? `${folder} holds no report.json.` : `The folder ${folder} does not exist.`,
    "Name each shard's .waylay/out folder, or one folder that holds them all.",
  );
}

function readPart(file: string, origin: string): Part {
  let text: string;
  try {
    const { maxMiB = 1 } = outline;
    if (statSync(file).size > maxMiB * 1024 ** 2) throw new Error(`it is larger than ${maxMiB} MiB`);
    text = readTextFile(file);
  } catch (error) {
    throw new WaylayError(`${origin} cannot be read: ${messageOf(error)}.`, remedy);
  }
  const report = parseVersioned(origin, text, format);
  if (report.shard) return { ...report, version: 1, origin } as unknown as Part;
  throw new WaylayError(`${origin} is the report of a whole run, and not of a shard.`, 'Run each with --shard I/N.');
}

function refuseMix(a: Part, b: Part): void {
  const both = `${a.origin} and ${b.origin}`;
  if (a.shard.commit !== b.shard.commit) {
    const commits = [a, b].map(({ shard }) => shard.commit.slice(0, 7)).join(' and ');
    throw new WaylayError(`${both} come from different commits, ${commits}.`, 'Run every shard on one commit.');
  }
  if (a.shard.source !== b.shard.source) {
    const advice = 'Run every shard on the same files: `git status` shows what differs from the commit.';
    throw new WaylayError(`${both} come from one commit, but with different edits to its source.`, advice);
  }
  if (a.shard.count !== b.shard.count) {
    const cause = `${both} come from splits into ${a.shard.count} and ${b.shard.count} shards.`;
    throw new WaylayError(cause, 'Give every shard the same N, and leave out reports of earlier runs.');
  }
  if (String(a.shard.mutants) !== String(b.shard.mutants) || a.base?.commit !== b.base?.commit) {
    const advice = 'Give every shard the same paths, --base, --all, --per-line and --seed.';
    throw new WaylayError(`${both} come from different plans.`, advice);
  }
  if (a.shard.settings !== b.shard.settings) {
    const advice = 'Give every shard the same version of waylay, and the same flags but for --shard.';
    throw new WaylayError(`${both} were run with different settings.`, advice);
  }
}

function refuseGaps(parts: readonly Part[], { count: total, mutants }: ShardStamp): void {
  const byIndex = groupBy(parts, ({ shard }) => shard.index);
  for (const [index, [one, twin]] of byIndex) {
    if (twin) throw new WaylayError(`${one.origin} and ${twin.origin} are both shard ${index}/${total}.`, 'Keep one.');
  }
  const missing = Array.from({ length: total }, (_, at) => at + 1).filter((index) => !byIndex.has(index));
  if (missing.length > 0) {
    const names = capped(missing, 10, (index) => `${index}/${total}`).join(', ');
    const cause = missing.length === 1 ? `Shard ${names} is missing.` : `Shards ${names} are missing.`;
    throw new WaylayError(cause, 'Name the folder of every shard. One that wrote no report must be run again.');
  }
  const held = parts.flatMap(({ files }) => files.flatMap((file) => file.mutants));
  const byId = groupBy(held, ({ id, replaces }) => replaces ?? id);
  const astray = mutants.filter((id) => byId.get(id)?.length !== 1);
  if (astray.length > 0) {
    const cause = `The shards do not hold each mutant once: ${count(astray.length, 'mutant')} went astray.`;
    throw new WaylayError(cause, 'Run the shards again, and leave their reports as they are.');
  }
}
