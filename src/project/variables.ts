// The variables that a project's files and commands hold, whether or not anything loads them.
import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import glob from 'fast-glob';
import { readTextFile } from '../base/files.js';
import { isEnvFile, parseEnvFile } from '../probe/env-file.cjs';
import { readManifest } from './package-json.js';
import type { Project } from './project.js';

export interface VariableFile {
  /** Relative to the repository. */
  readonly path: string;
  readonly variables: NodeJS.Dict<string>;
}

/** The commands that the config gives, for the twin and for its suites. */
export function configuredCommands({ config }: Project): string[] {
  const { build, start = [], reset, command, suites = [] } = config;
  return [build, ...start, reset, command, ...suites.map((suite) => suite.command)].filter(
    (text) => typeof text === 'string',
  );
}

/** Those of the config, and every script. */
export function allCommands(project: Project): string[] {
  const scripts = [project.dir, project.repository].flatMap((dir) => Object.values(readManifest(dir).scripts ?? {}));
  return [...configuredCommands(project), ...scripts.map(String)];
}

/** What commands set, as in `NAME=value node server.js`. */
export function assignmentsIn(commands: readonly string[]): NodeJS.Dict<string>[] {
  return commands.flatMap((command) =>
    [...command.matchAll(/(?<![\w-])([A-Za-z_]\w*)=(?:"([^"]*)"|'([^']*)'|([^\s;&]*))/g)].map(
      ([, name, ...values]) => ({ [name as string]: values.join('') }),
    ),
  );
}

/** The files that commands hand to Node, the shell or a loader such as `dotenv`. */
export function filesLoadedBy(project: Project, commands: readonly string[]): VariableFile[] {
  const loading =
    /(?:--env-file(?:-if-exists)?[= ]|(?:^|[\s;&(])(?:source|\.|-e|-f) |dotenv_config_path=)["']?([^\s"';&|)]+)/gi;
  const named = commands.flatMap((command) =>
    [...command.matchAll(loading)]
      .filter(([whole]) => !/^\W?-[ef] /.test(whole) || /dotenv|env-cmd/.test(command))
      .map(([, path]) => resolve(project.dir, path as string)),
  );
  return readAll(project, named);
}

export function variableFiles(project: Project): VariableFile[] {
  const options = { dot: true, absolute: true, suppressErrors: true, followSymbolicLinks: false, onlyFiles: false };
  const ignore = ['**/{node_modules,.git,.waylay}'];
  const found = [project.dir, project.repository].flatMap((cwd) =>
    glob.sync('**/{.env*,*.env,.dev.vars*}', { ...options, ignore, deep: 5, cwd }).filter(isEnvFile),
  );
  const named = filesLoadedBy(project, allCommands(project)).map(({ path }) => resolve(project.repository, path));
  return readAll(project, [...found, ...named]);
}

function readAll({ repository }: Project, files: readonly string[]): VariableFile[] {
  return [...new Set(files)].flatMap((file) => {
    try {
      const variables = statSync(file).isFile() && parseEnvFile(readTextFile(file));
      return variables ? { path: relative(repository, file), variables } : [];
    } catch {
      return []; // The twin cannot read it either.
    }
  });
}
