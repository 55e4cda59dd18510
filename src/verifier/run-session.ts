// The session of `run` and `evidence`. The verifier is what a change is tested by: the journeys, their config and the rules.
// With `trusted` the change's author cannot alter those, and with `redact` cannot see them.
import { realpathSync, rmSync } from 'node:fs';
import { orAbort } from '../base/abort.js';
import type { Progress } from '../model/progress.js';
import type { Scope } from '../project/change.js';
import { findRepository } from '../project/git.js';
import { openProject, type Project, waylayPath } from '../project/project.js';
import { signalsFor } from '../session/budget.js';
import { type JourneyOptions, type Session, withChoices, withSession } from '../session/session.js';
import { createRunFolder } from '../twin/run-folder.js';
import { JourneyRedactor } from './journey-redactor.js';
import { establishTrust, type Trust } from './trust.js';

export interface VerifierOptions {
  /** A ref or a folder. The journeys, the runner's config, waylay's config, rules and ledger come from there. */
  readonly trusted?: string;
  /** No output holds a journey's title, source or failure message. */
  readonly redact?: boolean;
}

export interface RunSession extends Session {
  /** Where reports go. It is the same as `project`, except with `trustedVerifier`: then that is a copy with the trusted journeys. */
  readonly userProject: Project;
  readonly trustedVerifier?: Trust;
  readonly journeyRedactor?: JourneyRedactor;
}

export async function withRunSession<T>(
  options: VerifierOptions & JourneyOptions & Scope,
  job: (session: RunSession) => Promise<T>,
): Promise<T> {
  const { trusted, redact, cwd = process.cwd() } = options;
  const signals = signalsFor(options.signal, options.budgetMs);
  const journeyRedactor = redact ? new JourneyRedactor() : undefined;

  function onProgress(progress: Progress): void {
    const shown = journeyRedactor ? journeyRedactor.progress(progress) : progress;
    if (shown) options.onProgress?.(shown);
  }

  function open(own: Project, trust?: Trust): Promise<T> {
    // What earlier runs left there quotes the journeys.
    for (const folder of redact ? ['out', 'cache'] : [])
      rmSync(waylayPath(own, folder), { recursive: true, force: true });
    const work = (session: Session): Promise<T> =>
      job({
        ...session,
        userProject: { ...own, config: session.project.config },
        trustedVerifier: trust,
        journeyRedactor,
      }).catch((error) => {
        throw journeyRedactor && error !== signals.setupSignal.reason && error !== signals.signal.reason
          ? journeyRedactor.error(error)
          : error;
      });
    const opened = { project: trust?.project ?? own, userProject: own, silent: Boolean(redact), signals };
    return withSession({ ...options, onProgress }, work, opened);
  }

  if (trusted === undefined) return open(await openProject(cwd));
  const place = { repository: await findRepository(cwd), dir: realpathSync(cwd) };
  const scratch = await createRunFolder();
  try {
    onProgress({ kind: 'phase', message: 'Putting the trusted verifier in place' });
    const establishing = establishTrust(place, { ...options, trusted }, scratch.dir, (it) => withChoices(it, options));
    const trust = await orAbort(establishing, signals.setupSignal);
    return await open({ ...place, config: trust.project.config }, trust);
  } finally {
    await scratch.remove();
  }
}
