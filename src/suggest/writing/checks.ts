// What to check of a response or an output, to tell the two versions apart. It knows no assertion library.
import { type Difference, varies } from '../../model/difference.js';
import type { Held } from './held.js';
import { escaped } from './literals.js';
import { isSteady, isWhole, tellingPart } from './steady-text.js';

export type Expectation =
  /** Undefined means that it is not there. */
  | { readonly is: 'equal'; readonly value: unknown }
  | { readonly is: 'containing' | 'lacking'; readonly text: string }
  /** `pattern` is a regular expression as code. */
  | { readonly is: 'matching'; readonly pattern: string };

export type Check = Expectation & {
  /** The code that gives the value, or the JSON that has it at `keys`. */
  readonly actual: string;
  readonly keys?: readonly string[];
};

/** The best first. */
export function checksOn(held: Held, difference: Difference): Check[] {
  const on = (actual: string | undefined, wanted: readonly Expectation[], keys?: readonly string[]): Check[] =>
    actual ? wanted.map((one) => ({ ...one, actual, keys })) : [];
  const [part = '', ...inner] = difference.path;
  const { without, with: withIt } = difference;

  if (part === 'exit status') return on(held.exit, /^\d+$/.test(without ?? '') ? [equal(Number(without))] : []);
  if (part === 'status') {
    const [, code, words = ''] = without?.match(/^(\d+) ?(.*)/) ?? [];
    if (!code) return [];
    return withIt?.startsWith(code) ? on(held.statusText, ofText(words, '')) : on(held.status, [equal(Number(code))]);
  }
  if (part === 'header' || part === 'redirect') {
    const actual = held.header?.(inner[0] ?? 'location');
    if (without === undefined) return on(actual, [equal(held.noHeader)]);
    // The recording has left out the origin of a redirect, and the journey may have followed it.
    const asPart = part === 'redirect' ? containing(without, withIt) : [];
    return [...on(actual, [...ofText(without, withIt), ...asPart]), ...on(held.address, asPart)];
  }
  if (part === 'request') return [];
  const text = part === 'stderr' ? held.errors : held.text;
  if (inner[0]?.startsWith('<')) return on(text, ofMarkup(without, withIt, inner[0]));
  if (inner[0] === 'line' && inner.length === 2) return on(text, ofLine(without, withIt, inner[1] === '1'));
  const json = (part === 'stderr' ? undefined : held.json) ?? (text && `JSON.parse(${text})`);
  return on(json, ofJson(without, withIt), inner);
}

const equal = (value: unknown): Expectation => ({ is: 'equal', value });

/** If all of the text is in the mutant's too, what the mutant adds is what tells. */
function containing(without: string | undefined, withIt: string | undefined): Expectation[] {
  const text = tellingPart(without ?? '', withIt);
  if (text) return [{ is: 'containing', text }];
  const added = tellingPart(withIt ?? '', without);
  return added ? [{ is: 'lacking', text: added }] : [];
}

function ofText(without: string, withIt: string | undefined): Expectation[] {
  return isWhole(without) ? [equal(without)] : containing(without, withIt);
}

/** The recording has decoded the entities and joined the spaces, which the text that the journey holds still has. */
function ofMarkup(without: string | undefined, withIt: string | undefined, tag: string): Expectation[] {
  const [own, other] = [without, withIt].map((text) => text?.replace(/[&<>"']/g, varies));
  const plain = containing(own, other);
  const whole = own ?? other ?? '';
  const element = tag.match(/^<([\w-]+)>$/)?.[1];
  if (!element || !isWhole(whole)) return plain;
  // The same words may be elsewhere in the page, so the next try names their element.
  if (own === undefined) return [...plain, { is: 'lacking', text: `${whole}</${element}>` }];
  const words = whole.split(' ').map(escaped).join('\\s+');
  return [...plain, { is: 'matching', pattern: `/<${element}\\b[^>]*>\\s*${words}${other ? '\\s*<' : ''}/` }];
}

function ofLine(without: string | undefined, withIt: string | undefined, isFirst: boolean): Expectation[] {
  if (without === undefined) return [...(isFirst ? [equal('')] : []), ...containing(without, withIt)];
  if (!isWhole(without) || !without.trim()) return containing(without, withIt);
  const wholeLine: Expectation = { is: 'matching', pattern: `/^${escaped(without)}$/m` };
  // So short a text, or one that the mutant's line holds too, would be found where it is not meant.
  return without.length < 4 || withIt?.includes(without) ? [wholeLine] : [...containing(without, withIt), wholeLine];
}

function ofJson(without: string | undefined, withIt: string | undefined): Expectation[] {
  if (without === undefined) return [equal(undefined)];
  const [value, other] = [without, withIt].map(parsed);
  if (typeof value === 'string') return ofText(value, typeof other === 'string' ? other : undefined);
  return value !== undefined && isSteady(without) ? [equal(value)] : [];
}

/** Undefined for a number that is masked, or a value that was cut off. */
function parsed(json = ''): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
