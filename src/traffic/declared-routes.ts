// What the app's own source says of its routes: where a parameter stands, and which names are fixed.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listAppFiles } from '../project/changes.js';
import type { Project } from '../project/project.js';
import { anyId, partsOfRoute, routeFrom } from './route.js';

export interface DeclaredRoutes {
  /** What stands before a parameter: `/blog` for `blog/:slug`. A router may mount it under any prefix. */
  readonly parents: ReadonlySet<string>;
  /** Each word that some route of the source spells out, such as `archive` of `/blog/archive`. */
  readonly names: ReadonlySet<string>;
}

/** As Express, React Router, OpenAPI, TanStack Router and routers of files write one. */
export const parameter = /^(?::\w+.*|\{\w+\}|\$\w+|\[.+\])$/;

/** A string that could be a path, with what it is given as. */
const pathLiteral = /(?:\b(path|href|to|action|redirect)\s*[:=(]\s*\{?)?["'`](#?[\w\-./:{}$?*[\]]{1,200})(?=["'`])/g;
const routeFile = /(?:^|\/)(?:pages|app|routes)\/(?:routes\/)?(.+)\.\w+$/;
/** Apps often tell these from an id only inside the handler. */
const usualNames = ['new', 'create', 'edit'];

export function routesDeclaredIn(files: Iterable<readonly [path: string, source: string]>): DeclaredRoutes {
  const [parents, names] = [new Set<string>(), new Set(usualNames)];
  for (const parts of [...files].flatMap(([path, source]) => patternsIn(path, source))) {
    const pattern = parts.map((part) => (parameter.test(part) || part.includes('${') ? anyId : part));
    for (const [index, part] of parts.entries()) {
      if (!parameter.test(part)) names.add(part.replace(/\?.*/, ''));
      // A parameter with no name before it could stand anywhere.
      else if (index > 0 && pattern[index - 1] !== anyId) parents.add(routeFrom(pattern.slice(0, index)));
    }
  }
  return { parents, names };
}

function patternsIn(path: string, source: string): string[][] {
  // A link may well spell out a slug, so it declares nothing.
  const written = [...source.matchAll(pathLiteral)].flatMap(([, key, text = '']) =>
    (key ? key === 'path' : /^#?\/|\/:\w/.test(text)) ? [partsOfRoute(text.replace(/^#/, ''))] : [],
  );
  // Remix parts its routes with dots, and a folder in round brackets is no part of the address.
  const ofFile = path.match(routeFile)?.[1]?.split(/\/|(?<![.[])\.(?!\.)/) ?? [];
  return [...written, ofFile.filter((part) => !part.startsWith('('))];
}

export async function readDeclaredRoutes(project: Project): Promise<DeclaredRoutes> {
  const files: [string, string][] = [];
  for (const path of await listAppFiles(project)) files.push([path, await readFile(join(project.dir, path), 'utf8')]);
  return routesDeclaredIn(files);
}
