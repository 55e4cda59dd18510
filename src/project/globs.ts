// Matches project paths against the globs that users write.
import picomatch from 'picomatch';

/**
 * A glob also takes all that is under a folder it matches, and a path with brackets in it matches itself. A leading
 * slash stands for the project's folder, as in a `.gitignore`.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const matcher = (patterns: readonly string[]) => {
    // A backslash is an escape in `app/\[id\]` and a separator in `src\legacy`, so both readings count.
    const readings = new Set(patterns.flatMap((glob) => [glob, glob.replace(/\\+/g, '/')]));
    const plain = [...readings].map((glob) => glob.replace(/^!?(\.?\/)*|\/$/g, ''));
    const matches = picomatch(
      plain.filter(Boolean).flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true },
    );
    return (path: string) =>
      plain.some((glob) => `${path}/`.startsWith(`${glob}/`)) ||
      matches(path) ||
      matches(path.replace(/^(\.\.\/)+/, '_/'));
  };
  const isTaken = matcher(globs.filter((glob) => !glob.startsWith('!')));
  const isSpared = matcher(globs.filter((glob) => glob.startsWith('!')));
  return (path) => isTaken(path) && !isSpared(path);
}
