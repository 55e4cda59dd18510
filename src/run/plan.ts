// The first two steps of a run: find the change, and plan its mutants.
import { capped, printable } from '../base/text.js';
import type { Plan } from '../model/mutant.js';
import { planChange } from '../plan/plan.js';
import type { Change } from '../project/change.js';
import { findChange } from '../project/changes.js';
import { type ListOptions, planFor } from '../session/plan.js';
import { partsOf } from '../verifier/files.js';
import type { RunSession } from '../verifier/run-session.js';
import { workingTree } from '../verifier/tree.js';
import { findTrustedChange, withoutVerifier } from '../verifier/trusted-change.js';

/** `--trusted` leaves the verifier's own files out of the change. `--redact` only hides the names of those that are skipped. */
export async function changeOf(session: RunSession, scope: ListOptions): Promise<Change> {
  const { project, userProject, trustedVerifier, journeyRedactor } = session;
  if (trustedVerifier) return findTrustedChange(userProject, trustedVerifier, scope);
  const change = await findChange(project, scope);
  if (!journeyRedactor) return change;
  const tree = await workingTree(project.repository);
  return withoutVerifier(project, change, { partOf: await partsOf(project, tree, tree) });
}

export async function planOf(session: RunSession, change: Change, { perLine, seed }: ListOptions): Promise<Plan> {
  const { project, trustedVerifier, journeyRedactor, setupSignal: signal, onProgress } = session;
  const options = { perLine, seed, signal, onProgress };
  if (!trustedVerifier) return planFor(project, options, change);
  const plan = await planChange(project, change, options);
  if (trustedVerifier.setAside.length === 0) return plan;
  const which = journeyRedactor ? '' : `: ${capped(trustedVerifier.setAside, 10, printable).join(', ')}`;
  const edits = `The verifier is that of ${printable(trustedVerifier.name)}, so this change's edits to it had no effect${which}.`;
  return { ...plan, warnings: [...plan.warnings, edits] };
}
