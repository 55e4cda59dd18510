// Finds the project's own file that an import names.
import { realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createPathsMatcher, getTsconfig } from 'get-tsconfig';
import { isWithin } from '../project/paths.js';
import type { Project } from '../project/project.js';

/** Both the folder and the result are absolute. */
export type Resolver = (folder: string, specifier: string) => string | undefined;

/** Finds what a text imports without parsing it, and so also in its comments. */
export const SPECIFIER = /\b(?:from|import|require)[\s(]*['"]([^'"\n]+)['"]/g;

/** A larger module is generated, as an API's client is, and its syntax tree takes seconds and hundreds of megabytes. */
const maxBytes = 400_000;
const extensions = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];
const tsconfigNames = ['tsconfig.json', 'tsconfig.app.json', 'jsconfig.json'];

export function resolverFor(project: Project): Resolver {
  const aliases = new Map<string, (specifier: string) => string[]>();
  const tsconfigs = new Map<string, unknown>();

  function placesOf(folder: string, specifier: string): string[] {
    if (specifier.startsWith('.')) return [resolve(folder, specifier)];
    const alias = aliases.get(folder) ?? aliasesIn(folder, tsconfigs);
    aliases.set(folder, alias);
    const conventional = specifier.replace(/^\$lib\//, '~/lib/').match(/^[@~]\/(.+)/)?.[1];
    const usualRoots = conventional ? ['src', 'app', '.'].map((root) => join(project.dir, root, conventional)) : [];
    return [...alias(specifier), ...usualRoots];
  }

  return (folder, specifier) => {
    const file = placesOf(folder, specifier).flatMap(spellingsOf).find(isSmallFile);
    return file && isWithin(project.repository, realpathSync(file)) ? file : undefined;
  };
}

function aliasesIn(folder: string, cache: Map<string, unknown>): (specifier: string) => string[] {
  const matchers = tsconfigNames.flatMap((name) => {
    try {
      const tsconfig = getTsconfig(folder, name, cache);
      return (tsconfig && createPathsMatcher(tsconfig)) ?? [];
    } catch {
      // It extends a config that is not installed or not generated yet.
      return [];
    }
  });
  return (specifier) => matchers.flatMap((matcher) => matcher(specifier));
}

function spellingsOf(place: string): string[] {
  const stem = place.replace(/\.[cm]?[jt]sx?$/, '');
  const exact = stem === place ? [] : [place];
  return [...exact, ...[stem, join(place, 'index')].flatMap((base) => extensions.map((extension) => base + extension))];
}

function isSmallFile(path: string): boolean {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() === true && stats.size <= maxBytes;
  } catch {
    return false;
  }
}
