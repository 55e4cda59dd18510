// The library. What is exported here keeps working in every later release.
import type { UserConfig } from './project/config-schema.js';

export { WaylayError } from './errors.js';
export { type ListOptions, list } from './jobs/list.js';
export { type RunOptions, run } from './jobs/run.js';
export type { JudgedMutant, Report } from './report/report.js';
export type { Progress } from './trials/progress.js';
export type { Inconclusive, Killed, NotRun, Suppressed, Survived, Unreached, Verdict } from './trials/verdict.js';
export type { UserConfig };

/** Gives a config its type. */
export function defineConfig(config: UserConfig): UserConfig {
  return config;
}
