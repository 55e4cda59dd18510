// Replays a reviewer's marks over real code, and measures the learned rules on lines that the learner has not seen.
//
//   npx tsx bench/learning.ts FOLDER LABELS [--seed N] [--show]
//
// LABELS is a file of bench/labels, and FOLDER holds the code that it names, which is only read.
// --show prints each rule, each unproductive line that got past the rules, and each productive line that was lost,
// but for those that only wrap noise.
import { createHash } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import glob from 'fast-glob';
import { parse } from 'yaml';
import { loadRules } from '../src/arid/index.js';
import { groupBy } from '../src/base/collections.js';
import { linesOf } from '../src/base/text.js';
import { changesAnything, learn, writeLearned } from '../src/feedback/learning/learned-rules.js';
import { RuleImpact } from '../src/feedback/learning/rule-impact.js';
import { describer } from '../src/feedback/subjects.js';
import { markOf, type Word } from '../src/marks/mark.js';
import { replaceMark } from '../src/marks/marks.js';
import { candidatesIn, lineOf, readSource, suppressionsIn } from '../src/marks/sources.js';
import { rank } from '../src/plan/ranking.js';
import { listAppFiles } from '../src/project/changes.js';
import { git } from '../src/project/git.js';
import { openProject } from '../src/project/project.js';
import type { ParsedSource } from '../src/syntax/parse.js';
import { traverse } from '../src/syntax/traverse.js';
import { scratchFolder, writeFiles } from '../test/support/scratch.js';

/** The reviewer marks every unproductive mutant that they are shown, and these shares of the productive ones. */
const shares = { valued: 0.03, dismissedInError: 0.005 };

const options = { seed: { type: 'string', default: '1' }, show: { type: 'boolean' } } as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const [folder, labelsFile] = positionals;
if (!folder || !labelsFile) {
  console.error('Usage: npx tsx bench/learning.ts FOLDER LABELS [--seed N] [--show]');
  process.exit(2);
}
const labels: { files: string | string[]; kinds: Record<string, string> } = parse(readFileSync(labelsFile, 'utf8'));

const chance = (text: string) =>
  createHash('sha256').update(`${values.seed} ${text}`).digest().readUInt32BE() / 2 ** 32;
const show = (...words: string[]) => values.show && console.log(...words);

/** The kind of each unproductive line. The labels go by the text, and know nothing of what names are bound to. */
function kindsIn({ scripts, source }: ParsedSource): Map<number, string> {
  const ends = new Map<number, number>();
  for (const { ast } of scripts) {
    traverse(ast, {
      enter(found) {
        const { loc } = found.node;
        const opens = (found.isStatement() && !found.isBlockStatement()) || found.isProperty();
        if (loc && opens && !ends.has(loc.start.line)) ends.set(loc.start.line, loc.end.line);
      },
    });
  }
  const kinds = new Map<number, string>();
  for (const [index, text] of linesOf(source).entries()) {
    const [kind] = Object.entries(labels.kinds).find(([, pattern]) => new RegExp(pattern).test(text.trim())) ?? [];
    for (let line = index + 1; kind && line <= (ends.get(index + 1) ?? index + 1); line++) kinds.set(line, kind);
  }
  return kinds;
}

/** The lines that open a block in which there is only noise and logging, such as a handler that shows a toast. */
function wrappersIn({ scripts, source }: ParsedSource, kinds: ReadonlyMap<number, string>): Set<number> {
  const [wrappers, texts] = [new Set<number>(), linesOf(source)];
  const isNoise = (line = 0): boolean =>
    kinds.has(line) || wrappers.has(line) || /^\s*console\./.test(texts[line - 1] ?? '');
  for (const { ast } of scripts) {
    traverse(ast, {
      BlockStatement: {
        exit({ node: { body, loc } }) {
          if (loc && body.length > 0 && body.every((one) => isNoise(one.loc?.start.line))) wrappers.add(loc.start.line);
        },
      },
    });
  }
  return wrappers;
}

const dir = scratchFolder('learning');
// Only the labelled files are reviewed. The others are there so that imports lead somewhere, as they do in a project.
cpSync(folder, dir, { recursive: true });
const others = glob.sync('**', { cwd: folder, dot: true, ignore: [labels.files].flat() });
writeFiles(dir, { '.gitignore': others.map((path) => `/${path.replace(/[[\]*?]/g, '\\$&')}\n`).join('') });
await git(dir, 'init');
const project = await openProject(dir);
const [impact, describe] = [new RuleImpact(project), describer(project)];
const builtIn = await loadRules(project);

const marks = { productive: 0, unproductive: 0 };
const productive = { lines: 0, lost: 0, lostWrappers: 0 };
/** For each kind that has a mark, what became of its later lines. */
const later: Record<string, { lines: number; suppressed: number }> = {};
let rules: string[] = [];

/** Each file is one pull request. A line is counted before the reviewer can mark it. */
for (const path of (await listAppFiles(project)).sort((a, b) => chance(a) - chance(b))) {
  const parsed = readSource(project, path) as ParsedSource;
  const { source } = parsed;
  const [kinds, texts, isArid] = [kindsIn(parsed), linesOf(source), suppressionsIn(builtIn, parsed)];
  const wrappers = wrappersIn(parsed, kinds);
  const free = candidatesIn(parsed).filter((candidate) => !candidate.typeCondition && !isArid(candidate));
  let isTaken = suppressionsIn(await loadRules(project), parsed);
  for (const [line, candidates] of [...groupBy(rank(free), lineOf)].sort(([a], [b]) => a - b)) {
    const [kind, mutant] = [kinds.get(line), candidates.find((candidate) => !isTaken(candidate))?.mutant];
    const tally = kind && later[kind];
    const place = `${path}:${line} ${texts[line - 1]?.trim()}`;
    if (tally) Object.assign(tally, { lines: tally.lines + 1, suppressed: tally.suppressed + Number(!mutant) });
    if (!kind) Object.assign(productive, { lines: productive.lines + 1, lost: productive.lost + Number(!mutant) });
    if (!kind && !mutant && wrappers.has(line)) productive.lostWrappers++;
    else if (Boolean(kind) === Boolean(mutant)) show(mutant ? `shown (${mutant.operator})` : 'LOST', place);

    const roll = chance(place);
    const word: Word = kind || roll < shares.dismissedInError ? 'unproductive' : 'productive';
    if (!mutant || (word === 'productive' && roll < 1 - shares.valued)) continue;
    await replaceMark(project, undefined, markOf((await describe(mutant, source)).subject, { word }));
    marks[word]++;
    if (kind) later[kind] ??= { lines: 0, suppressed: 0 };
    if (word === 'productive') continue;
    const result = await learn(project, impact);
    if (!changesAnything(result)) continue;
    await writeLearned(project, result);
    const learned = result.rules.map(({ rule }) => JSON.stringify([rule.pattern, rule.paths]));
    for (const rule of learned) if (!rules.includes(rule)) show('  rule', rule);
    rules = learned;
    isTaken = suppressionsIn(await loadRules(project), parsed);
  }
}
console.log(JSON.stringify({ marks, rules: rules.length, later, productive }));
