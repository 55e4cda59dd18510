// Finds in a recorded value the text that tells the two versions apart, and that will be the same tomorrow.
import { varies } from '../../model/difference.js';

const longestWhole = 70;
const month = String.raw`\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b\.?`;
const day = String.raw`\b\d{1,2}(?:st|nd|rd|th)?\b`;
const weekday = String.raw`(?:\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?`;
const clock = String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:Z| ?[AP]M)?`;
const date = [
  String.raw`\b\d{4}[-/]\d\d[-/]\d\d`,
  String.raw`\b\d{1,2}/\d{1,2}/\d{2,4}\b|\b\d{1,2}\.\d{1,2}\.\d{4}\b`,
  String.raw`${weekday}(?:${day} ${month}|${month} ${day})(?:,? \d{4})?`,
  String.raw`\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b|\b${new Date().getFullYear()}\b`,
].join('|');
const dateOrTime = new RegExp(String.raw`(?:${date})(?:(?:T|,? )${clock})?|(?<![\d:])${clock}(?![\d:])`, 'g');

/** Two runs on one day agree on a date, so nothing has masked it. One of a far year is taken to be fixed. */
function withoutDates(text: string): string {
  const isFar = (found: string): boolean => Math.abs(Number(found.match(/\d{4}/)?.[0]) - new Date().getFullYear()) > 1;
  return text.replace(dateOrTime, (found) => (isFar(found) ? found : varies));
}

/** The stretches between what is masked, blanked or cut off. */
export function steadyParts(text: string): string[] {
  return withoutDates(text)
    .replace(/\[secret\]|(?<==)…|(?<=^.{1900,})…$/gs, varies)
    .split(varies);
}

export function isSteady(text: string): boolean {
  return steadyParts(text).length === 1;
}

/** It is steady, and short enough to be written out. */
export function isWhole(text: string): boolean {
  return text.length <= longestWhole && isSteady(text);
}

/** A short steady stretch of `text` that is nowhere in `other`. */
export function tellingPart(text: string, other = ''): string | undefined {
  const isTelling = (part: string): boolean => /[\p{L}\p{N}\p{S}]/u.test(part) && !other.includes(part);
  const parts = steadyParts(text).map((part) => part.replace(/^[\s,:;]+|[\s,:;]+$/g, ''));
  const part = parts.filter(isTelling).sort((a, b) => b.length - a.length)[0];
  if (part === undefined || part.length <= longestWhole) return part;
  const words = part.match(/\s*(?:[\p{L}\p{N}]{1,20}|\S)/gu) ?? [];
  // Each window ends at a word, so the first that tells ends at the word that differs.
  const windows = words.map((_, end) => words.slice(Math.max(0, end - 5), end + 1).join(''));
  return windows
    .slice(Math.min(5, windows.length - 1))
    .find((window) => isTelling(window.trim()))
    ?.trim();
}
