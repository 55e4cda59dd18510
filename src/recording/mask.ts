// Finds the parts of a text that differ between runs of the same app, and compares texts without those parts.
import { varies } from '../model/difference.js';
import { type Run, runsOf } from './align.js';

/** What a part that varies holds: a date or a time, a number, an id, or any words. */
type Noise = 'clock' | 'number' | 'id' | 'words';

interface Token {
  /** Empty where another run had more. */
  readonly text: string;
  noise?: Noise;
}

export type Masked = readonly Token[];

const month = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';
const date = String.raw`\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{4}|(?:[A-Z][a-z]{2,8},? )?(?:\d{1,2} ${month}|${month} \d{1,2}),? \d{4}`;
const time = String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AP]M|Z|[+-]\d\d:?\d\d)?`;
/** Each is one token, since its fields carry over into each other. The last is a count of seconds since 1970. */
const clock = String.raw`(?:${date})(?:(?:T|,? (?:at )?)${time})?|${time}|[12]\d{9}(?:\d{3})?(?![\w-])`;
const tokenPattern = new RegExp(
  String.raw`${clock}|(?=[\w-]{0,63}\d)[\w-]{16,}|==?|\d+(?:[.,]\d+)+|[\p{L}\p{N}_]+|\s+|.`,
  'gsu',
);
const isClock = new RegExp(`^(?:${clock})$`, 'u');
const isId = /^[\w.,+/=-]*$/;
/** What a broken app prints in place of a value. No noise looks like this. */
const isLost = /^(?:undefined|null|NaN|\[object Object\])$/;

const textOf = (tokens: Masked): string => tokens.map(({ text }) => text).join('');

/** `samples` are what other runs of the same app had in its place. */
export function mask(text: string, samples: readonly string[]): Masked {
  let tokens = tokensOf(text);
  for (const sample of samples.filter((one) => one !== text)) {
    tokens = runsBetween(tokens, tokensOf(sample)).flatMap(({ isSame, a, b }) => {
      if (isSame) return a;
      const noise = noiseOf(textOf(a), textOf(b));
      return (a.length > 0 ? a : [{ text: '' }]).map((token) => ({ ...token, noise }));
    });
  }
  // Two random texts may well have a dash or a space in the same place.
  return tokens.map((token, index) => {
    const [before, after] = [tokens[index - 1]?.noise, tokens[index + 1]?.noise];
    const joins = before && after && (before === 'words' && after === 'words' ? /^\W$/ : /^[-+/]$/).test(token.text);
    const isPadding = before === 'id' && /^=/.test(token.text) && !/^\w/.test(tokens[index + 1]?.text ?? '');
    return joins || isPadding ? { ...token, noise: before } : token;
  });
}

/** With `[varies]` for each part that does. */
export function shown(tokens: Masked): string {
  return tokens.map(({ text, noise }, index) => (!noise ? text : tokens[index - 1]?.noise ? '' : varies)).join('');
}

export interface Change {
  readonly without: string;
  readonly with: string;
  /** All that changed is a time, or a long id, which may well be made from one. */
  readonly isRandom: boolean;
  /** It may be noise that happened to be the same so far: a duration, or a part of a text with random words. */
  readonly isChancy: boolean;
}

/** Undefined if the texts differ only where they vary anyway. */
export function changeBetween(a: Masked, b: Masked): Change | undefined {
  const runs = runsBetween(a, b).map((run) => ({ ...run, noise: sharedNoise(run) }));
  const changed = runs.flatMap(({ isSame, noise, a, b }) => (isSame || noise ? [] : [[textOf(a), textOf(b)]]));
  if (changed.length === 0) return undefined;
  const sideOf = (side: 'a' | 'b'): string =>
    shown(runs.flatMap(({ noise, [side]: tokens }) => (noise ? [{ text: '', noise }] : tokens)));
  const isDuration = (text: string): boolean => /\d ?(?:ms|[µun]s|s|secs?|(?:milli)?seconds?)\b/.test(text);
  return {
    without: sideOf('a'),
    with: sideOf('b'),
    isRandom: changed.flat().every((text) => isClock.test(text) || /^[\w-]{16,}$/.test(text)),
    isChancy:
      a.some(({ noise }) => noise === 'words') ||
      ([a, b].map(textOf).some(isDuration) && changed.every(([one = '', other = '']) => /\d/.test(one + other))),
  };
}

/** The noise that explains a run, if any does. A value that was steady and now varies has changed, unless it is a time. */
function sharedNoise({ isSame, a, b }: Run<Token>): Noise | undefined {
  if (isSame) return a[0]?.noise ?? b[0]?.noise;
  const noise = a.every((token) => token.noise) ? a[0]?.noise : undefined;
  const other = textOf(b);
  if (isLost.test(other)) return undefined;
  if (noise === 'words') return noise;
  if (noise === 'id' && isId.test(other) && (other || !textOf(a))) return noise;
  if (noise === 'number' && isId.test(other) && /\d/.test(other)) return noise;
  const isTime = [a, b].every((tokens) => isClock.test(textOf(tokens)));
  return isTime && (noise ?? b[0]?.noise) ? 'clock' : undefined;
}

/** Each token that is the same gets a run of its own. */
function runsBetween(a: Masked, b: Masked): Run<Token>[] {
  const hasSameGaps = a.length === b.length && a.every(({ text }, at) => !/^\W/.test(text) || text === b[at]?.text);
  const runs = hasSameGaps
    ? a.map((token, at) => ({ isSame: token.text === b[at]?.text, a: [token], b: b.slice(at, at + 1) }))
    : runsOf(a, b, ({ text }) => text);
  const split = runs.flatMap((run) =>
    run.isSame ? run.a.map((token, at) => ({ isSame: true, a: [token], b: run.b.slice(at, at + 1) })) : run,
  );
  return joinedWithinNoise(split);
}

/** A random text may have more parts in one run than in another, so what is added beside it is taken with it. */
function joinedWithinNoise(runs: readonly Run<Token>[]): Run<Token>[] {
  const joined: Run<Token>[] = [];
  const isNoise = (run: Run<Token>): boolean => run.a.every(({ noise }) => noise);
  for (const run of runs) {
    const last = joined.at(-1);
    if (last && isNoise(last) && isNoise(run)) {
      last.a.push(...run.a);
      last.b.push(...run.b);
      joined[joined.length - 1] = { ...last, isSame: last.isSame && run.isSame };
    } else joined.push(run);
  }
  return joined;
}

function noiseOf(one: string, other: string): Noise {
  if ([one, other].every((text) => /^\d[\d.,]*$/.test(text))) return 'number';
  if (isId.test(one + other) && /\d/.test(one + other)) return 'id';
  return isClock.test(one) && isClock.test(other) ? 'clock' : 'words';
}

function tokensOf(text: string): Token[] {
  return (text.match(tokenPattern) ?? []).map((token) => ({ text: token }));
}
