// What a command that runs journeys has open: the project with the user's choices laid over its config, the log, and
// the signals that end it.
import { WaylayError } from '../base/errors.js';
import { openLog } from '../engine/log.js';
import type { EngineContext } from '../engine/sandbox.js';
import type { Progress } from '../model/progress.js';
import { checkConfig } from '../project/config.js';
import type { Config, RunnerName } from '../project/config-schema.js';
import { openProject, type Project } from '../project/project.js';
import { redactorFor } from '../project/secrets.js';
import { chooseSuites } from '../runners/choose.js';
import { type Signals, signalsFor } from './budget.js';

export interface JourneyOptions {
  /** The project's folder. Default: the working directory. */
  readonly cwd?: string;
  readonly runner?: RunnerName;
  /** The shell command of the command runner. */
  readonly command?: string;
  /** The most slots to run side by side. */
  readonly workers?: number;
  /** Take no shortcut that could change a verdict. */
  readonly exact?: boolean;
  /** Milliseconds after which the command ends with what it has. */
  readonly budgetMs?: number;
  /** Ends the command early. It keeps the verdicts that it has. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Session extends Omit<EngineContext, 'suites'>, Signals {
  /** Chooses the suites, and says which. A command with nothing to run never asks, and so needs no suite. */
  engineContext(): EngineContext;
}

/** For a caller that has opened the project itself. */
interface Opened {
  readonly project: Project;
  /** Where the log goes. */
  readonly userProject: Project;
  /** The log stays empty. */
  readonly silent: boolean;
  readonly signals: Signals;
}

export async function withSession<T>(
  options: JourneyOptions & { readonly logName?: string },
  job: (session: Session) => Promise<T>,
  opened?: Opened,
): Promise<T> {
  const { signal, setupSignal } = opened?.signals ?? signalsFor(options.signal, options.budgetMs);
  const found = opened?.project ?? (await openProject(options.cwd));
  const project = { ...found, config: withChoices(found.config, options) };
  // Text from a twin has no secrets left in it. This is for waylay's own, which may quote a script or the config.
  const blank = redactorFor(project);
  const { log, close } = openLog(opened?.userProject ?? project, opened?.silent ? () => '' : blank, options.logName);
  const said = new Set<string>();
  let isOpen = true;

  function onProgress(progress: Progress): void {
    // A command that starts several engines would otherwise repeat their notes.
    if (progress.kind === 'note' && said.size === said.add(progress.message).size) return;
    if (progress.kind === 'note' || progress.kind === 'phase') log.info(progress.message);
    if (progress.kind === 'verdict')
      log.info({ mutant: progress.mutant.id, verdict: progress.mutant.verdict }, 'verdict');
    if (isOpen)
      options.onProgress?.(progress.kind === 'note' ? { ...progress, message: blank(progress.message) } : progress);
  }

  function engineContext(): EngineContext {
    const { suites, note } = chooseSuites(project.dir, project.config);
    onProgress({ kind: 'note', message: note });
    return { project, suites, log, onProgress, signal };
  }

  try {
    return await job({ project, log, signal, setupSignal, onProgress, engineContext });
  } catch (error) {
    log.error({ err: error }, 'the job failed');
    throw error instanceof WaylayError ? new WaylayError(blank(error.message), error.remedy, error.exitStatus) : error;
  } finally {
    isOpen = false;
    close();
  }
}

export function withChoices(config: Config, { runner, command, workers }: JourneyOptions): Config {
  const chosen = runner ?? (command === undefined ? undefined : 'command');
  const among = config.suites?.filter((suite) => suite.runner === chosen && command === undefined);
  // Arguments that were written for another runner would mean nothing to this one.
  const args = chosen && config.runner && config.runner !== chosen ? [] : config.args;
  const suite = chosen && {
    runner: chosen,
    args,
    command: command ?? config.command,
    suites: among?.length ? among : undefined,
  };
  return checkConfig({ ...config, ...suite, workers: workers ?? config.workers }, 'the options');
}
