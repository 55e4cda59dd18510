// The library. What is exported here keeps working in every later release.
import type { UserConfig } from './project/config-schema.js';

export { WaylayError } from './base/errors.js';
export type { Graph, Screen, Transition } from './graph/graph.js';
export { type GraphOptions, graph } from './jobs/graph.js';
export { list } from './jobs/list.js';
export { type SuggestOptions, suggest } from './jobs/suggest.js';
export type { Progress } from './model/progress.js';
export type { JudgedMutant, Report } from './model/report.js';
export type { Suggestion } from './model/suggestion.js';
export type { Inconclusive, Killed, NotRun, Suppressed, Survived, Unreached, Verdict } from './model/verdict.js';
export { type RunOptions, run } from './run/run.js';
export type { ListOptions } from './session/plan.js';
export type { Suggestions } from './suggest/suggestions.js';
export type { UserConfig };

/** Gives a config its type. */
export function defineConfig(config: UserConfig): UserConfig {
  return config;
}
