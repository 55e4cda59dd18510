// The files that the project's scripts and config name in their commands.
import { posix } from 'node:path';
import { readManifest } from '../project/package-json.js';
import { projectPath, repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { appFolder, helperName, importsAssert } from './helpers.js';
import { runnerSettings, servingCommands, verifyingCommands, verifyingScripts } from './manifest.js';
import { type Tree, textIn } from './tree.js';

/** Paths are relative to the repository. */
export interface CommandFiles {
  /** What the verifier runs or preloads. */
  readonly checks: ReadonlySet<string>;
  /** What builds or starts the app, and what its package exports. */
  readonly entries: ReadonlySet<string>;
}

const preload = /(?:^|\s)(?:--import|--require|-r|--loader|--test-reporter)[= ]['"]?([^\s'"]+)/g;

export function filesOfCommands(project: Project, tree: Tree): CommandFiles {
  const manifest = readManifest(project.dir);
  const { scripts = {} } = manifest;
  const filesIn = (commands: readonly string[]): string[] =>
    commands
      .flatMap((command) => String(command).split(/(?:<rootDir>\/|[\s;&|"'=<>()])+/))
      .map((word) => repositoryPath(project, word))
      .filter((path) => tree.files.has(path));
  const entries = new Set(filesIn(servingCommands(manifest, project.config)));
  const named = verifyingScripts(scripts, project.config).map((name) => String(scripts[name]));
  const commands = [...verifyingCommands(project.config), ...named];
  const isCheck = (path: string): boolean =>
    helperName.test(path) || /\.(sh|bash|bats|hurl)$/.test(path) || importsAssert.test(textIn(tree, path));
  const preloads = commands.flatMap((command) => [...command.matchAll(preload)].map(([, path = '']) => path));
  const checks = [...filesIn(commands).filter(isCheck), ...filesIn([...preloads, runnerSettings(manifest)])];
  const isApp = (path: string): boolean =>
    entries.has(path) || appFolder.test(posix.dirname(projectPath(project, path)));
  return { checks: new Set(checks.filter((path) => !isApp(path))), entries };
}
