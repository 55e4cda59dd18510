// Makes real git repositories to run waylay in: `main`, and a pull request on the branch `change`.
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hasExpectation, sourceFiles } from './expectations.js';
import { commitAll, git } from './git.js';
import { fixtureFolder, repository } from './locations.js';
import { linkPackages } from './packages.js';
import { type Files, scratchFolder, writeFiles } from './scratch.js';

const patchName = 'pull-request.patch';
const notCopied = new Set([patchName, 'node_modules', 'dist', 'test-results', '.waylay']);

/** Copies a fixture, with its pull request checked out. fixtures/README.md says how `main` is derived. */
export function checkOut(name: string, project: string = scratchFolder(basename(name))): string {
  const fixture = fixtureFolder(name);
  const copyHead = () =>
    cpSync(fixture, project, { recursive: true, filter: (path) => !notCopied.has(basename(path)) });
  createRepository(project);
  copyHead();
  undoPullRequest(project, join(fixture, patchName));
  return openPullRequest(project, copyHead);
}

/** A project whose `main` holds `base`, and whose pull request writes `files` over that. */
export function makeProject(files: Files, base: Files = {}): string {
  const project = scratchFolder('project');
  createRepository(project);
  writeFiles(project, { 'package.json': '{ "private": true, "type": "module" }\n', ...base });
  return openPullRequest(project, () => writeFiles(project, files));
}

/** Makes these lines, each a `file:line`, the only ones that differ from HEAD. */
export function narrowTo(project: string, places: readonly string[]): void {
  const files = [...new Set(places.map((place) => place.split(':')[0] as string))];
  const whole = Object.fromEntries(files.map((file) => [file, readFileSync(join(project, file), 'utf8')]));
  for (const [file, text] of Object.entries(whole)) {
    const others = text.split('\n').filter((_, index) => !places.includes(`${file}:${index + 1}`));
    writeFiles(project, { [file]: others.join('\n') });
  }
  commitAll(project, 'Narrow');
  writeFiles(project, whole);
}

function createRepository(project: string): void {
  git(project, 'init', '--initial-branch=main');
  mkdirSync(join(project, '.git/info'), { recursive: true });
  appendFileSync(join(project, '.git/info/exclude'), 'node_modules\ntest-results\n');
}

function openPullRequest(project: string, writeHead: () => void): string {
  commitAll(project, 'Start');
  git(project, 'switch', '--create', 'change');
  writeHead();
  commitAll(project, 'Change');
  linkPackages(repository, project);
  return project;
}

function undoPullRequest(project: string, patch: string): void {
  if (existsSync(patch)) {
    git(project, 'apply', '--reverse', patch);
    return;
  }
  const files = sourceFiles(project);
  const linesOf = (file: string) => readFileSync(join(project, file), 'utf8').split('\n');
  const annotated = files.filter((file) => linesOf(file).some(hasExpectation));
  for (const file of annotated) {
    const unchanged = linesOf(file).filter((line) => !hasExpectation(line));
    writeFiles(project, { [file]: unchanged.join('\n') });
  }
  if (annotated.length === 0) for (const file of files) rmSync(join(project, file));
}
