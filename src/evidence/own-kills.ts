// Finds the mutants that only the change's own journeys kill. A run stops at the first killer, so older ones get a turn.
import { withEngine } from '../engine/engine.js';
import { instrumentFiles } from '../engine/instrument.js';
import type { EngineContext } from '../engine/sandbox.js';
import type { JudgedMutant, Report } from '../model/report.js';
import { withSetupAndTeardown } from '../runners/dependencies.js';
import type { Comparison } from './compare.js';
import type { SuiteResults } from './suite-results.js';

/** A mutant on which the budget leaves no time to try the older journeys stays among them. */
export async function killedOnlyByOwn(
  context: EngineContext,
  { files, exact }: Report,
  compared: readonly Comparison[],
  { startup }: SuiteResults,
): Promise<JudgedMutant[]> {
  const written = new Set(compared.filter(({ origin }) => origin !== 'unchanged').map(({ id }) => id));
  const isOwnKill = ({ verdict }: JudgedMutant): boolean => verdict.kind === 'killed' && written.has(verdict.journey);
  const isOpen = (mutant: JudgedMutant): boolean =>
    isOwnKill(mutant) && mutant.reachedBy.some((id) => !written.has(id));
  const own = files.flatMap(({ mutants }) => mutants).filter(isOwnKill);
  if (!own.some(isOpen)) return own;

  context.onProgress({ kind: 'phase', message: 'Trying older journeys on what the new ones killed' });
  const open = files.map((file) => ({ ...file, mutants: file.mutants.filter(isOpen) }));
  const alsoKilled = new Set<string>();
  try {
    const instrumented = await instrumentFiles(open, context);
    await withEngine(context, { instrumented, startup, exact }, async (engine) => {
      await engine.map();
      const { suite } = engine.history;
      const older = withSetupAndTeardown(
        suite,
        suite.filter(({ id }) => !written.has(id)),
      );
      await engine.each(instrumented.sites, async (site) => {
        const { verdict } = await engine.judge(site, older);
        if (verdict.kind === 'killed' && !written.has(verdict.journey)) alsoKilled.add(site.mutant.id);
      });
    });
  } catch (error) {
    if (error !== context.signal.reason) throw error;
  }
  return own.filter(({ id }) => !alsoKilled.has(id));
}
