// The flags that several commands share.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { sumBy } from '../base/collections.js';
import { gates, runnerNames } from '../project/config-schema.js';
import { mostShards, type Shard } from '../scale/split.js';

const unitMs: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function milliseconds(text: string): number {
  const parts = [...text.toLowerCase().matchAll(/\s*(\d+(?:\.\d+)?)\s*(ms|s|m|h)(?:ec|in)?s?/gy)];
  const ms = sumBy(parts, ([, amount, unit = '']) => Number(amount) * (unitMs[unit] ?? 0));
  if (ms >= 1 && parts.map(([part]) => part).join('').length === text.trimEnd().length) return Math.round(ms);
  throw new InvalidArgumentError('Give a time with its unit, such as 90s, 5m or 1h30m.');
}

export function shard(text: string): Shard {
  const [, index = 0, count = 0] = text.match(/^\s*(\d+)\s*\/\s*(\d+)\s*$/)?.map(Number) ?? [];
  if (index >= 1 && index <= count && count <= mostShards) return { index, count };
  throw new InvalidArgumentError(`Give I/N, such as 2/4, where I counts from 1 to N, and N is ${mostShards} at most.`);
}

/** Reads a comma-separated list of these words. The flag may be given more than once. */
export function listOf<Word extends string>(words: readonly Word[]): (text: string, earlier?: Word[]) => Word[] {
  return (text, earlier = []) => {
    const given = text.split(',').map((word) => word.trim().toLowerCase().replace(/[ _]/g, '-') as Word);
    if (given.every((word) => words.includes(word))) return [...earlier, ...given];
    throw new InvalidArgumentError(`Choose from ${words.join(', ')}.`);
  };
}

export function oneOf(words: readonly string[]): (text: string) => string {
  return (text) => {
    const word = text.toLowerCase().replace(/^node[:-]test$/, 'node');
    if (words.includes(word)) return word;
    throw new InvalidArgumentError(`Choose from ${words.join(', ')}.`);
  };
}

export function withBase(command: Command): Command {
  return command.option(
    '--base <ref>',
    "compare with the merge base of this ref (default: the CI's target, else the default branch)",
  );
}

export function withMutants(command: Command): Command {
  return command
    .option('--per-line <one|all>', 'plan one mutant a line, or every candidate', oneOf(['one', 'all']))
    .option('--seed <n>', 'choose differently among equally good mutants', wholeNumber(0, 2 ** 32 - 1));
}

export function withScope(command: Command): Command {
  const all = new Option('--all', 'take every line, changed or not').conflicts('base');
  return withMutants(withBase(command.argument('[paths...]', 'files or folders that narrow the scope')).addOption(all));
}

export function withRunner(command: Command): Command {
  return command
    .option('--runner <name>', `one of ${runnerNames.join(', ')} (default: found from the project)`, oneOf(runnerNames))
    .option('--command <cmd>', 'run the journeys with this shell command');
}

export function withTrials(command: Command): Command {
  return withRunner(command)
    .option('--workers <n>', 'the most slots to run side by side (default: from cores and memory)', wholeNumber(1, 64))
    .option('--exact', 'take no shortcut that could change a verdict');
}

export function withVerifier(command: Command): Command {
  return command
    .option('--checks', "also push each mutant through the config's checks, and show which stops it")
    .option('--trusted <ref|dir>', 'take the journeys, configs, rules and ledger from there, and not from the change')
    .option('--redact', "keep the journeys' titles, source and failure messages out of every output");
}

export function withGates(command: Command, names: readonly string[] = gates): Command {
  return command
    .option('--fail-on <verdicts>', `exit 1 on any of: ${names.join(', ')}`, listOf(names))
    .option('--budget <time>', 'stop after this long, such as 5m, and list what was not run', milliseconds)
    .option('--no-cache', 'use no stored map or verdict');
}
