// The lines that a run looks at.

/** Which lines to look at. With neither `base` nor `all`, the base is the CI's target or the default branch. */
export interface Scope {
  readonly base?: string;
  readonly all?: boolean;
  /** Files or folders that narrow the scope. */
  readonly paths?: readonly string[];
}

export interface ChangedFile {
  readonly path: string;
  /** Ascending, from 1. */
  readonly lines: readonly number[];
  /** The file's text at the merge base, unless it is new or the scope is `all`. */
  readonly baseSource?: string;
  /** The lines on which a comment that would suppress a mutant has no effect. */
  readonly linesThatIgnoreComments?: ReadonlySet<number>;
}

/** A changed file that gets no mutants, and why. */
export interface SkippedFile {
  readonly path: string;
  readonly kind: 'not-source' | 'journey' | 'tooling' | 'excluded' | 'outside-project' | 'unreadable';
  readonly reason: string;
}

export interface Change {
  /** Absent when every line is taken. */
  readonly base?: { readonly ref: string; readonly commit: string };
  /** The app's source files. */
  readonly files: readonly ChangedFile[];
  readonly skipped: readonly SkippedFile[];
}
