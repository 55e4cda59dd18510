// Puts one tree's verifier beside another tree's app.
import type { Config } from '../project/config-schema.js';
import type { Part } from './files.js';
import { isManifest, mergedManifest, putManifest } from './manifest.js';
import { differing, putFiles, type Tree } from './tree.js';

/** The verifier's files that differ between two trees, and the means to exchange them. */
export class Swap {
  readonly suite: readonly string[];
  readonly settings: readonly string[];
  /** By path: the app's manifest, with the other verifier's scripts. */
  readonly #manifests = new Map<string, object>();

  constructor(
    private readonly app: Tree,
    private readonly verifier: Tree,
    partOf: (path: string) => Part,
    config: Config,
  ) {
    const paths = differing(app, verifier);
    for (const path of paths.filter(isManifest)) {
      const merged = mergedManifest(app, verifier, path, config);
      if (merged) this.#manifests.set(path, merged);
    }
    this.suite = paths.filter((path) => partOf(path) === 'suite');
    this.settings = [...paths.filter((path) => partOf(path) === 'settings'), ...this.#manifests.keys()];
  }

  get paths(): string[] {
    return [...this.suite, ...this.settings];
  }

  /** `root` holds the app's tree. */
  apply(root: string, paths: readonly string[] = this.paths): void {
    const whole = paths.filter((path) => !this.#manifests.has(path));
    putFiles(root, this.verifier, whole);
    for (const [path, manifest] of this.#manifests) if (paths.includes(path)) putManifest(root, path, manifest);
  }

  undo(root: string, paths: readonly string[]): void {
    putFiles(root, this.app, paths);
  }
}
