// Finds the calls of an exported function in other files, where they may all be telemetry.
import type { Binding, NodePath } from '../syntax/traverse.js';
import { moduleOf } from './modules.js';

const TELEMETRY = /track|capture|analytics|telemetry|metric|span|sentry|posthog|console\.(error|warn)|log(ger)?\./i;
/** How far before a call the telemetry call that it feeds may start. */
const NEARBY = 400;
const MAX_FILES = 5;

/** Undefined if there are none, or if the text alone shows that one serves something else. That spares the parsing. */
export function callsElsewhere({ identifier: { name }, path }: Binding): NodePath[] | undefined {
  const module = moduleOf(path);
  const word = new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`, 'g');
  const files = module.filesNaming(name).filter((file) => file.path !== module.path);
  const isNearTelemetry = ({ source }: { source: string }): boolean =>
    [...source.matchAll(word)]
      .slice(1)
      .every(({ index }) => TELEMETRY.test(source.slice(Math.max(0, index - NEARBY), index + NEARBY)));
  if (files.length === 0 || files.length > MAX_FILES || !files.every(isNearTelemetry)) return undefined;
  const bindings = files.map((file) => module.programAt(file.path)?.scope.getBinding(name));
  return bindings.every((one) => one?.kind === 'module')
    ? bindings.flatMap((one) => one?.referencePaths ?? [])
    : undefined;
}
