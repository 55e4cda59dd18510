// What one command of a script is taken for, by its words.
import { realpathSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { readTextFile } from '../../base/files.js';
import { isBuild } from '../../twin/split-build.js';
import { runsOtherTool } from '../other-tools.js';
import { launcherStep } from './launchers.js';
import { indexOfNodeScript, isNodeTest, runnerCalledBy, type ScriptedRunner } from './runner-call.cjs';
import { runnersIn, type Step, type StepKind } from './step.js';

/** Reads what a command leads to, from the folder `dir`. */
export interface Reader {
  readonly dir: string;
  at(dir: string): Reader;
  text(text: string): Step[];
  file(file: string, text: string, args: readonly string[], sourced: boolean): Step[];
  script(dir: string, name: string, args: readonly string[]): Step[];
}

/** These only set up the program that they are given. */
export const wrapper =
  /^(?:cross-env|env|dotenvx?|env-cmd|npx|pnpx|bunx|nyc|c8|xvfb-run|exec|time|timeout|nice|nohup)$/;

/** By the whole command. The first that matches holds. */
const kinds: readonly (readonly [StepKind, RegExp])[] = [
  ['neutral', /^(?:$|(?:export|set|unset|cd|pushd|popd|shift|local|readonly|umask|ulimit|wait|exit|return)(?: |$))/],
  ['neutral', /^(?:echo|printf|true|false|:|\[|test|command -v|which|cat|grep|ls|pwd|sleep)(?: |$)/],
  // Instrumented code would fail these.
  ['skipped', /^(?:[et]slint|oxlint|stylelint|jshint|(?:semi|ts-)?standard|xo|prettier|biome|dprint|knip)(?: |$)/],
  ['skipped', /^(?:tsd|tstyche|attw|publint|svelte-check|flow|(?:next|ng) lint|(?:vue-)?tsc .*--no[eE]mit)(?: |$)/],
  [
    'skipped',
    /^(?:playwright install|cypress (?:install|verify|open|run)|jest --clearCache|(?:npm|pnpm|yarn) (?:i|install|ci|audit)(?: |$))/,
  ],
  ['skipped', /^(?:pkill|killall|kill-port|fkill|fuser|xargs .*kill|kill .*[(`](?:lsof|pgrep|ps|pidof))\b/],
  // Its command would run as the script ends.
  ['skipped', /^trap /],
  ['container', /^(?:docker|podman)(?:-compose)? (?:.* )?(?:up|down|run|start|stop|rm)(?: |$)/],
  ['other', /^(?:docker|podman|ssh)\b/],
  ['wait', /^wait-(?:on|port) /],
  // Unless they may reach outside the copy.
  ['build', /^(?:rm|rimraf|del|mkdirp?|cp|mv|ln|tee|touch|shx)(?! (?:.* )?[/~]|.*(?:\$|\.\.)) /],
  ['other', /^(?:rm|rimraf|del|mkdirp?|cp|mv|ln|tee|touch|shx) /],
];

const mentions: readonly (readonly [ScriptedRunner, RegExp])[] = [
  ['playwright', /\bplaywright\b[^\n]{0,30}\btest\b/],
  ['webdriverio', /\bwdio\b/],
  ['cypress', /\bcypress\b[^\n]{0,30}\brun\b/],
  ['vitest', /\bvitest\b/],
  ['jest', /\bjest\b/],
  ['mocha', /\bmocha\b/],
  ['ava', /\bava\b/],
  ['cucumber', /\bcucumber-js\b/],
  ['node', /--test(?![\w-])/],
];

export function stepOf(words: readonly string[], reader: Reader): Step {
  const [program = '', ...args] = words;
  const name = program.includes('node_modules/') ? basename(program) : program;
  const runner = name === 'node' && isNodeTest(args) ? 'node' : runnerCalledBy(program, args);
  if (runner) return { kind: 'call', words, runner, dir: reader.dir };
  const kind = kinds.find(([, pattern]) => pattern.test([name, ...args].join(' ')))?.[0];
  if (kind || runsOtherTool([name, ...args])) return { kind: kind ?? 'skipped', words };
  if (wrapper.test(name)) {
    const inner = innerCall(words, reader) ?? stepOf(unwrapped(args), reader);
    return { kind: 'neutral', words, runs: [[inner]] };
  }
  return (
    launcherStep([name, ...args], reader, stepOf) ??
    shellStep(words, reader) ??
    unknownStep(words, reader) ?? { kind: isBuild([name, ...args]) ? 'build' : 'other', words }
  );
}

function unwrapped(args: readonly string[]): string[] {
  const start = args.findIndex(
    (word, index) =>
      !/^(?:-.*|\w+=.*|run|\d+[smh]?|(?:.*\/)?\.env.*)$/s.test(word) && !/^-[efcuvp]$/.test(args[index - 1] ?? ''),
  );
  return start < 0 ? [] : args.slice(start);
}

/** The command among a wrapper's arguments that leads to a runner. */
function innerCall(words: readonly string[], reader: Reader): Step | undefined {
  const plain = wrapper.test(words[0] ?? '') ? stepOf(unwrapped(words.slice(1)), reader) : undefined;
  if (plain && (plain.kind !== 'other' || (runnersIn([plain]).length > 0 && !plain.doubtful))) return plain;
  for (const [index, word] of words.entries()) {
    const starts = /^(?:node|tsx|npm|pnpm|yarn|sh|bash)$|\.sh$/.test(word) || wrapper.test(word);
    const isText = word.includes(' ') && !/^\w+=/.test(word) && index === words.length - 1;
    if (index === 0 || !(starts || isText || runnerCalledBy(word, words.slice(index + 1)))) continue;
    const step: Step = isText
      ? { kind: 'neutral', words, runs: [reader.text(word)] }
      : stepOf(words.slice(index), reader);
    if (runnersIn([step]).length > 0) return step;
    if (starts) break;
  }
  return plain;
}

/** `sh -c TEXT`, or a shell file that is run or sourced. */
function shellStep(words: readonly string[], reader: Reader): Step | undefined {
  const [program = '', ...args] = words;
  const sourced = program === '.' || program === 'source';
  const isShell = /^(?:\/.*\/)?(?:ba|da|z)?sh$|^cross-env-shell$|^eval$/.test(program);
  if (isShell && (!program.endsWith('sh') || args.some((arg) => /^-\w*c$/.test(arg))))
    return { kind: 'neutral', words, runs: [reader.text(args.filter((arg, i) => i > 0 || arg[0] !== '-').join(' '))] };
  const [path = '', ...rest] = sourced || isShell ? args.slice(args.findIndex((arg) => arg[0] !== '-')) : words;
  const file = sourced || isShell || path.includes('/') ? projectFile(reader.dir, path) : undefined;
  if (!file || !(sourced || isShell || /^(?!#!)|^#!.*\b(?:ba|da|z)?sh\b/.test(file.text)))
    return sourced ? { kind: 'neutral', words } : undefined;
  const steps = reader.file(file.path, file.text, rest, sourced);
  // A wrapper that takes its own arguments first, and shifts them, hands on less than `"$@"` was taken for.
  const inner = runnersIn(steps).length === 0 && /\$\{?[@*]/.test(file.text) && /\bshift\b/.test(file.text);
  const handedOn = inner ? innerCall(['', ...rest], reader) : undefined;
  return { kind: 'neutral', words, runs: [handedOn ? [...steps, handedOn] : steps], sameShell: sourced };
}

/** A program that waylay does not know may start a runner that its arguments or its own text name. */
function unknownStep(words: readonly string[], reader: Reader): Step | undefined {
  const [program = '', ...args] = words;
  const script = /^(?:node|tsx|ts-node|zx)$/.test(program) ? args.slice(indexOfNodeScript(args)) : undefined;
  if (script?.[0]?.includes('node_modules/')) return { kind: 'neutral', words, runs: [[stepOf(script, reader)]] };
  const inner = innerCall(words, reader);
  if (inner) {
    const before = words[words.length - inner.words.length - 1];
    return { kind: 'other', words, runs: [[inner]], doubtful: before !== '--' && inner.words !== words };
  }
  const path = { make: 'Makefile', just: 'justfile' }[program] ?? script?.[0] ?? program;
  const text = projectFile(reader.dir, path)?.text ?? '';
  if (!/^(?:make|just|zx)$/.test(program) && !/child_process|execa|shelljs|cross-spawn|subprocess/.test(text)) return;
  const code = text.replace(/^\s*(?:\/\/|#|\*).*/gm, '');
  const runs = mentions
    .filter(([, pattern]) => pattern.test(code))
    .map(([runner]): Step[] => [{ kind: 'hidden-call', words, runner, dir: reader.dir }]);
  return runs.length > 0 ? { kind: 'other', words, runs } : undefined;
}

const maxFileBytes = 256 * 1024;

function projectFile(dir: string, path: string): { path: string; text: string } | undefined {
  const file = resolve(dir, path);
  try {
    const stats = statSync(file);
    const text = stats.isFile() && stats.size <= maxFileBytes && !path.includes('node_modules/') && readTextFile(file);
    return text && !text.includes('\0') ? { path: realpathSync(file), text } : undefined;
  } catch {
    return undefined; // Any word may be tried as a path.
  }
}
