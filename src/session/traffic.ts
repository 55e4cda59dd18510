// Reads a command's traffic. That comes before any journey runs, so that a bad file costs no run.
import type { Traffic } from '../traffic/traffic.js';
import type { Session } from './session.js';

/** Undefined if no file is named. With a trusted verifier, the files are still those of the user's own project. */
export async function readSessionTraffic(
  session: Session & { readonly userProject?: Session['project'] },
): Promise<Traffic | undefined> {
  const names = session.project.config.traffic;
  if (names.length === 0) return undefined;
  session.onProgress({ kind: 'phase', message: 'Reading the traffic' });
  const { readTraffic } = await import('../traffic/traffic.js');
  return readTraffic((session.userProject ?? session.project).dir, names, session.setupSignal);
}
