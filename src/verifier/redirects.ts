// A change can leave a helper as it is, and lead the journeys' import of it elsewhere: by an alias, a manifest, a link or a
// file that comes first. This finds each such redirect and undoes it.
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { WaylayError } from '../base/errors.js';
import { readManifest } from '../project/package-json.js';
import { ImportGraph } from './import-graph.js';
import { isManifest, putManifest } from './manifest.js';
import { mappingKeys } from './path-mappings.js';
import { moduleNameOf, type Resolution, Resolver } from './resolver.js';
import { putFiles, type Tree, textIn } from './tree.js';

interface Redirect {
  readonly trusted: Resolution;
  readonly now: Resolution;
}

/**
 * `readChange` lists the change's files as they now are, with the trusted verifier among them. Gives the paths that were
 * put back or taken out.
 */
export function undoRedirects(trusted: Tree, verifier: ReadonlySet<string>, readChange: () => Tree): string[] {
  const graph = new ImportGraph(trusted);
  const imports = [...verifier]
    .flatMap((from) => graph.specifiersIn(from).map((specifier) => ({ from, specifier })))
    .map((one) => ({ ...one, trusted: graph.resolver.resolve(one.from, one.specifier) }))
    // Where an import of the app leads is the change's to decide.
    .filter(({ specifier, trusted: { files } }) =>
      files.length > 0 ? files.some((path) => verifier.has(path)) : graph.resolver.isExternal(specifier),
    );

  function redirectsIn(change: Tree): Redirect[] {
    const resolver = new Resolver(change);
    return imports
      .map(({ from, specifier, trusted }) => ({ trusted, now: resolver.resolve(from, specifier) }))
      .filter(({ trusted, now }) => !isDeepStrictEqual(trusted.files, now.files));
  }

  const added = ({ now }: Redirect): string[] => now.files.filter((path) => !trusted.files.has(path));
  const shadows = (redirect: Redirect): string[] =>
    added(redirect).filter((path) => redirect.trusted.files.map(moduleNameOf).includes(moduleNameOf(path)));
  const mappings = ({ trusted, now }: Redirect): string[] =>
    [trusted, now].flatMap((one) => [...one.configs, ...one.links]);

  const undone = new Set<string>();
  // The narrowest repair comes first, so that as much of the change as possible stays.
  for (const repair of [shadows, mappings, added, () => []]) {
    const change = readChange();
    const redirects = redirectsIn(change);
    if (redirects.length === 0) return [...undone];
    for (const path of new Set(redirects.flatMap(repair))) if (putBack(path, trusted, change)) undone.add(path);
  }
  throw new WaylayError(
    "This change leads an import of the trusted journeys to another package's files, and waylay cannot undo that.",
    'Make the change to the names of the packages in a pull request of its own, and trust it once it is reviewed.',
  );
}

/** Says whether that changed anything. Of a manifest, only the keys that map imports are put back. */
function putBack(path: string, trusted: Tree, change: Tree): boolean {
  const inBoth = trusted.files.has(path) && change.files.has(path);
  if (inBoth && textIn(trusted, path) === textIn(change, path)) return false;
  if (inBoth && isManifest(path)) {
    const [theirs, own] = [trusted, change].map(({ root }) => readManifest(dirname(join(root, path))));
    const keys = mappingKeys.map((key) => [key, Reflect.get(theirs ?? {}, key)]);
    putManifest(change.root, path, { ...own, ...Object.fromEntries(keys) });
  } else putFiles(change.root, trusted, [path]);
  return true;
}
