// Puts mutants behind their switches. It needs the parser, which a slot's own thread is spared from loading.
import { instrument, type SourceFile } from '../instrument/instrument.js';
import type { PlannedFile } from '../model/mutant.js';
import { headerGap, type InstrumentedFiles, type Site } from './sites.js';

export function switchFiles(
  planned: readonly (SourceFile & Pick<PlannedFile, 'mutants'>)[],
  firstSite = 0,
): InstrumentedFiles {
  const sites: Site[] = [];
  const unplaced = new Map<string, string>();
  let count = firstSite;
  const files = planned.map(({ path, source, mutants, usesReactCompiler }, file) => {
    const numbered = mutants.map((mutant) => ({ site: count++, mutant }));
    const result = instrument({ path, source, usesReactCompiler }, numbered, headerGap);
    const refused = new Map(result.unplaced.map(({ site, reason }) => [site, reason]));
    for (const { site, mutant } of numbered) {
      const reason = refused.get(site);
      if (reason) unplaced.set(mutant.id, reason);
      else
        sites.push({
          id: site,
          file,
          mutant,
          comparesValues: result.comparingSites.includes(site),
          operands: result.operands[site],
          needsBuild: site in result.forcedOnCode,
        });
    }
    return {
      path,
      code: result.code,
      forcedOnCode: result.forcedOnCode,
      declaredSites: result.declaredSites,
      source: mutants.length > 0 ? source : undefined,
    };
  });
  return { files, sites, unplaced };
}
