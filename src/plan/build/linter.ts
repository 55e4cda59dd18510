// Finds the mutants that ESLint would reject, in a project whose build runs it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { readManifest } from '../../project/package-json.js';
import type { Project } from '../../project/project.js';
import { foldersAbove } from './ancestors.js';

interface ESLint {
  lintText(
    text: string,
    options: { filePath: string; warnIgnored: boolean },
  ): Promise<{ messages: { ruleId: string | null; severity: number }[] }[]>;
}
type ESLintClass = new (options: { cwd: string }) => ESLint;
interface ESLintPackage {
  readonly ESLint: ESLintClass;
  loadESLint?(options: { useFlatConfig: boolean }): Promise<ESLintClass>;
}

/** The rules that a text of the file breaks with an error. */
export type Lint = (path: string, text: string) => Promise<string[]>;

const NEXT_LINTS = /^(app|pages|components|lib|src)[\\/]/;

/** The package whose build lints the file, if one does. */
export function lintingPackage(project: Project, file: string): string | undefined {
  const folder = foldersAbove(file, project.repository).find((above) => existsSync(join(above, 'package.json')));
  if (!folder || !readdirSync(folder).some((name) => /^(\.eslintrc|eslint\.config\.)/.test(name))) return undefined;
  const build = buildCommand(project, folder);
  if (/\beslint\b|\bnext lint\b/.test(build)) return folder;
  return /\bnext build\b(?!.*--no-lint)/.test(build) && NEXT_LINTS.test(relative(folder, file)) && nextLints(folder)
    ? folder
    : undefined;
}

/** With the scripts that it runs written in. */
export function buildCommand({ config }: Project, folder: string): string {
  const scripts = new Map(Object.entries(readManifest(folder).scripts ?? {}));
  const build = config.build || `${scripts.get('prebuild') ?? ''}\n${scripts.get('build') ?? ''}`;
  return build.replace(
    /\b(?:npm run|(?:pnpm|yarn|bun)(?: run)?) ([\w:-]+)/g,
    (call, name) => scripts.get(name) ?? call,
  );
}

/** Next.js lints in its build up to version 15, unless it is told not to. */
function nextLints(folder: string): boolean {
  const configs = readdirSync(folder).filter((name) => name.startsWith('next.config.'));
  if (configs.some((name) => /ignoreDuringBuilds\s*:\s*true/.test(readFileSync(join(folder, name), 'utf8'))))
    return false;
  const manifest = createRequire(join(folder, 'package.json'))
    .resolve.paths('next')
    ?.map((modules) => join(modules, 'next/package.json'))
    .find(existsSync);
  return manifest !== undefined && Number.parseInt(readManifest(dirname(manifest)).version ?? '', 10) <= 15;
}

/** Uses the project's own ESLint, with its own settings. */
export async function openLinter(folder: string): Promise<Lint> {
  const found: ESLintPackage = createRequire(join(folder, 'package.json'))('eslint');
  const useFlatConfig = readdirSync(folder).some((name) => name.startsWith('eslint.config.'));
  const eslint = new ((await found.loadESLint?.({ useFlatConfig })) ?? found.ESLint)({ cwd: folder });
  return async (filePath, text) => {
    const results = await eslint.lintText(text, { filePath, warnIgnored: false });
    return results
      .flatMap(({ messages }) => messages)
      .flatMap(({ ruleId, severity }) => (severity === 2 ? [ruleId ?? 'syntax'] : []));
  };
}
