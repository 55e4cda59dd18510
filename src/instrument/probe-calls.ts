// How instrumented code calls the probe: by its bare name and under a guard, since a serialised function has no probe.
import type { TemplateLanguage } from '../syntax/markup/template.js';

export const PROBE = '__waylay';
export const HAS_PROBE = `typeof ${PROBE}=="function"`;

/** Records a hit, and says whether the site's mutant is on. */
export const isOn = (site: number): string => `${HAS_PROBE}&&${PROBE}(${site})`;

/** What holds the probe in each kind of template. Vue's see only a few globals, and Angular's none. */
const HOLDERS: Readonly<Record<TemplateLanguage, string>> = {
  vue: 'Array',
  angular: '$any([]).constructor',
  svelte: 'globalThis',
  astro: 'globalThis',
  html: 'globalThis',
};

/** `isOn` for a template. It has no quotation mark, which could end an attribute. */
export const isOnInTemplate = (language: TemplateLanguage, site: number): string =>
  `${HOLDERS[language]}.${PROBE}&&${HOLDERS[language]}.${PROBE}(${site})`;

const IN_SCRIPT = new RegExp(`${HAS_PROBE}&&${PROBE}\\((\\d+)\\)`, 'g');
const HOLDER = Object.values(HOLDERS)
  .map((holder) => holder.replace(/[$.()[\]]/g, '\\$&'))
  .join('|');
const IN_TEMPLATE = new RegExp(`(${HOLDER})\\.${PROBE}&&\\1\\.${PROBE}\\((\\d+)\\)`, 'g');

/** Instrumented code in which the site's mutant is on whether or not there is a probe. */
export function withSiteOn(code: string, site: number): string {
  return code
    .replace(IN_SCRIPT, (call, found) => (Number(found) === site ? `(${call},[].length<1)` : call))
    .replace(IN_TEMPLATE, (call, _, found) => (Number(found) === site ? `(${call}||![].length)` : call));
}

/** Instrumented code that throws at each of these sites. A template has no `throw`, so it calls what is not there. */
export function withSitesThrowing(code: string, sites: ReadonlySet<number>): string {
  return code
    .replace(IN_SCRIPT, (call, site) => (sites.has(Number(site)) ? `(${call},(()=>{throw "waylay"})())` : call))
    .replace(IN_TEMPLATE, (call, holder, site) => (sites.has(Number(site)) ? `(${call}||${holder}.waylay())` : call));
}

/** Records that the site's mutant would have behaved differently here. Valid only where there is a probe. */
export const differs = (site: number): string => `${PROBE}.differs(${site})`;

/** Records the values with which it would have behaved the same. Not every probe takes them. */
export const saw = (site: number, values: string): string => `${PROBE}.saw&&${PROBE}.saw(${site},${values})`;
