// Reads, without running them, which files and folders the runners' configs give to the suite.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin } from './paths.js';

const runnerConfig = /^(playwright|vitest|vite|jest|cypress|wdio)([.-][\w.-]+)?\.conf(ig)?([.-][\w-]+)?\.[cm]?[jt]s$/;
const setting =
  /\b(testDir|globalSetup|globalTeardown|setupFiles|setupFilesAfterEnv|supportFile)['"]?\s*[:=]\s*(\[[^\]]*\]|[\w.]+\([^)]*\)|['"`][^'"`]*['"`])/g;
const appFolders = /^(src|app|lib|server|client|public|packages|apps)$/;

/** Absolute paths that the configs in `folder` name. A file's extension may be left out. */
export function suitePathsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => runnerConfig.test(name)).flatMap((name) => suitePathsOf(join(folder, name)));
}

export function suitePathsOf(config: string): string[] {
  const folder = dirname(config);
  const text = readIfPossible(config).replace(/^\s*\/\/.*/gm, '');
  return [...text.matchAll(setting)].flatMap(([, key, value = '']) => {
    const strings = [...value.matchAll(/['"`]([^'"`]*)['"`]/g)].map(([, path = '']) => path.replace('<rootDir>', '.'));
    const paths = value.startsWith('[') ? strings : [join(...strings)];
    const absolute = paths.map((path) => resolve(folder, path));
    return absolute.filter((path) => (key === 'testDir' ? !holdsApp(path, folder) : !isWithin(path, folder)));
  });
}

/** Journeys that sit beside the app's code do not make that code part of the suite. */
function holdsApp(testDir: string, configFolder: string): boolean {
  return isWithin(testDir, configFolder) || appFolders.test(basename(testDir));
}

function readIfPossible(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
