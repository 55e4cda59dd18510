// Refuses a twin that would use a data store on another machine, and makes the addresses of such stores unusable in it.
import { lstatSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WaylayError } from '../base/errors.js';
import { readTextFile } from '../base/files.js';
import { withVariables } from '../probe/env-file.cjs';
import { type RemoteStore, refusedSuffix, remoteStoresIn } from '../probe/store-address.cjs';
import { readManifest } from '../project/package-json.js';
import { isWithin } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { allCommands, assignmentsIn, configuredCommands, filesLoadedBy, variableFiles } from '../project/variables.js';

/** Where a process has found a store, the project's files say where its address came from. */
export function remoteStoreRefusal(project: Project, { host, variable, source }: RemoteStore): WaylayError {
  const places = [
    ...variableFiles(project),
    { path: 'the config', variables: project.config.env },
    { path: 'the environment', variables: process.env },
  ].flatMap(({ path, variables }) =>
    remoteStoresIn(variables, [])
      .filter((store) => store.host === host && (!variable || store.variable === variable))
      .map((store) => ({ name: store.variable, path })),
  );
  const name = variable ?? places[0]?.name;
  const where = places.map(({ path }) => path).join(' and ') || source || "the twin's environment";
  return new WaylayError(
    `${name ? `${name} in ${where} names` : 'The twin tried to reach'} a data store on ${host}, which is not this machine. Mutants could damage its data, so none was run.`,
    `Point ${name ?? 'the app'} at a store on this machine${name ? ', as with "env" in waylay.config' : ''}. If the data on that host may be lost, add "${host}" to "allowHosts".`,
  );
}

export function refuseRemoteStores(project: Project, variables: NodeJS.Dict<string>, source: string): void {
  const [store] = remoteStoresIn(variables, project.config.allowHosts);
  if (store) throw remoteStoreRefusal(project, { ...store, source });
}

/**
 * Refuses what is certain before anything starts: a store that the environment, the config or a file that its commands
 * load names, and that nothing could override. The rest is left to the probe, which sees what each process gets.
 */
export function refuseCertainRemoteStores(project: Project): void {
  const given = { ...process.env, ...project.config.env };
  const files = variableFiles(project).map(({ variables }) => variables);
  const anywhere = [...files, ...assignmentsIn(allCommands(project))];
  refuseRemoteStores(project, notOverridden(given, anywhere), 'the environment');

  const commands = withScripts(project, configuredCommands(project));
  const loaded = filesLoadedBy(project, commands);
  const others = [given, ...loaded.map(({ variables }) => variables), ...assignmentsIn(commands)];
  for (const { path, variables } of loaded) refuseRemoteStores(project, notOverridden(variables, others), path);
  for (const assigned of assignmentsIn(commands)) refuseRemoteStores(project, assigned, 'a command');
}

function notOverridden(variables: NodeJS.Dict<string>, others: readonly NodeJS.Dict<string>[]): NodeJS.Dict<string> {
  return Object.fromEntries(
    Object.entries(variables).filter(([name, value]) => others.every((other) => (other[name] ?? value) === value)),
  );
}

/** The commands, and the scripts that they run. */
function withScripts(project: Project, commands: readonly string[]): string[] {
  const { scripts = {} } = readManifest(project.dir);
  const all = new Set(commands);
  for (const command of all)
    for (const [, name] of command.matchAll(/\b(?:npm|pnpm|yarn)(?: run(?:-script)?)?(?: -s| --silent)? ([\w:.-]+)/g))
      for (const script of [`pre${name}`, `${name}`, `post${name}`])
        if (scripts[script]) all.add(String(scripts[script]));
  return [...all];
}

/** No probe sees a native client or a program other than Node. With these values, they find no remote store either. */
export function withUnusableStores(variables: NodeJS.Dict<string>, allowHosts: readonly string[]): NodeJS.Dict<string> {
  const changed = { ...variables };
  for (const { host, variable = '' } of remoteStoresIn(variables, allowHosts)) {
    const inValue = new RegExp(
      `(?<=^|[@,=]|//|tcp:)\\[?${host.replaceAll('.', '\\.')}\\]?(?![\\w.-]|://)(?![^/?;\\s]*@)`,
      'g',
    );
    changed[variable] = changed[variable]?.replace(inValue, `${host.replaceAll(':', '-')}${refusedSuffix}`);
  }
  return changed;
}

/** Does the same to the files of variables in `frozen`, a copy of the repository. */
export function makeStoresUnusable(project: Project, frozen: string): void {
  for (const { path, variables } of variableFiles(project)) {
    const file = join(frozen, path);
    const unusable = withUnusableStores(variables, project.config.allowHosts);
    const names = Object.keys(variables).filter((name) => unusable[name] !== variables[name]);
    if (names.length === 0 || !isWithin(frozen, file) || !lstatSync(file, { throwIfNoEntry: false })?.isFile())
      continue;
    const text = withVariables(readTextFile(file), unusable);
    const { mode } = lstatSync(file);
    rmSync(file);
    writeFileSync(file, text, { mode });
  }
}
