// What the jobs that run journeys share: the project with the caller's choices laid over its config, and the log.
import type { Logger } from 'pino';
import { WaylayError } from '../errors.js';
import { openLog } from '../log.js';
import { checkConfig } from '../project/config.js';
import type { Config, RunnerName } from '../project/config-schema.js';
import { openProject, type Project } from '../project/project.js';
import { redactorFor } from '../project/secrets.js';
import { chooseSuites } from '../runners/choose.js';
import type { Progress } from '../trials/progress.js';
import type { StageOptions } from '../trials/stage.js';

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
  /** Ends the job early. It keeps the verdicts that it has. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Workspace {
  readonly project: Project;
  readonly log: Logger;
  readonly onProgress: (progress: Progress) => void;
  /** Blanks the twin's secrets in every message and title within a value. */
  redact<T>(value: T): T;
  /** Chooses the suites, and says which. */
  stageOptions(): StageOptions;
}

const spoken = new Set(['message', 'detail', 'title', 'cause']);

/** For a caller that has opened the project itself. */
interface Setting {
  readonly project: Project;
  /** Where the log goes. */
  readonly home: Project;
  /** The log stays empty. */
  readonly silent: boolean;
}

export async function inWorkspace<T>(
  options: JourneyOptions & { readonly logName?: string },
  job: (workspace: Workspace) => Promise<T>,
  setting?: Setting,
): Promise<T> {
  const opened = setting?.project ?? (await openProject(options.cwd));
  const project = { ...opened, config: withChoices(opened.config, options) };
  const redactText = redactorFor(project);
  const redact = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value), (key, found) => {
      if (key === 'warnings') return found.map(redactText);
      return typeof found === 'string' && spoken.has(key) ? redactText(found) : found;
    });
  const { log, close } = openLog(setting?.home ?? project, setting?.silent ? () => '' : redactText, options.logName);
  let open = true;

  function onProgress(progress: Progress): void {
    if (progress.kind === 'note' || progress.kind === 'phase') log.info(progress.message);
    if (progress.kind === 'verdict')
      log.info({ mutant: progress.mutant.id, verdict: progress.mutant.verdict }, 'verdict');
    if (open) options.onProgress?.(redact(progress));
  }

  function stageOptions(): StageOptions {
    const { suites, note } = chooseSuites(project.dir, project.config);
    onProgress({ kind: 'note', message: note });
    return { project, suites, log, onProgress, signal: options.signal };
  }

  try {
    return await job({ project, log, onProgress, redact, stageOptions });
  } catch (error) {
    log.error({ err: error }, 'the job failed');
    throw error instanceof WaylayError
      ? new WaylayError(redactText(error.message), error.remedy, error.exitStatus)
      : error;
  } finally {
    open = false;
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
