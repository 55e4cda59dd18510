// Puts probes on the elements of a template, for mutants that change the markup itself.
import type MagicString from 'magic-string';
import { endOf } from '../cursor.js';
import { isOnInTemplate } from '../probe-calls.js';
import type { MarkupPlace } from './placement.js';

export interface ProbedSite extends MarkupPlace {
  readonly site: number;
}

export const isSwitch = ({ probe }: MarkupPlace): boolean => probe.after !== undefined;

/** The sites of one element share a probe, since an attribute may be written only once. */
export function addRenderProbes(code: MagicString, sites: readonly ProbedSite[]): void {
  for (const probe of new Set(sites.map((site) => site.probe))) {
    const sharing = sites.filter((site) => site.probe === probe);
    const calls = sharing.map(({ language, site }) => isOnInTemplate(language, site));
    code.appendLeft(probe.at, `${probe.open}${calls.join()}${probe.close}`);
    if (probe.after && sharing[0]) code.prependLeft(endOf(sharing[0].node), probe.after);
  }
}
