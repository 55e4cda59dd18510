// What is known of where a value comes from.
import type { NodePath } from '../syntax/traverse.js';

export interface Origin {
  /**
   * Every name that the value goes by: `console.log` (a global), `pino#().info` (from a package),
   * `./src/log.ts#log.info` (from the top of a project file) and `~req.log.info` (as it is spelt).
   */
  readonly names: readonly string[];
  /** The code that makes the value, where the project has it. */
  readonly definition?: NodePath;
}

const maxNames = 16;

export function merge(...origins: readonly Origin[]): Origin {
  const names = [...new Set(origins.flatMap((origin) => origin.names))];
  // The oldest names say where a value came from and the newest how it is spelt, so those between are dropped.
  if (names.length > maxNames) names.splice(maxNames / 2, names.length - maxNames);
  return { names, definition: origins.find(({ definition }) => definition)?.definition };
}
