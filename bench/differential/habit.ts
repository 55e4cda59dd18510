// The parts from which the generator composes a project.

/** Draws the same values for the same seed. */
export interface Random {
  /** A whole number from 0 to `count` - 1. */
  below(count: number): number;
  pick<T>(items: readonly T[]): T;
}

export interface JourneyCode {
  /** Statements of an async function. `ask(route, value)` calls a route of the habit, and `assert` is Node's. */
  readonly body: string;
  /** The journey skips itself if this is true. */
  readonly skipIf?: string;
}

/** One habit in a project. In every text, `$name` stands for a name that no other part of the project has. */
export interface Part {
  /** A module that exports `routes`. The lines that end in `//!` are the change. */
  readonly app: string;
  /** They run in this order, with those of other parts in between. */
  readonly journeys: readonly JourneyCode[];
  /** Further files of the project, by path. */
  readonly files?: Readonly<Record<string, string>>;
  /** Code at the top of the file that holds its journeys. */
  readonly top?: string;
  readonly beforeAll?: string;
  readonly afterAll?: string;
  /** Runs once, after the whole suite. */
  readonly globalTeardown?: string;
  /** The runner is to retry a journey that fails. */
  readonly retries?: boolean;
  /** A journey fails, or passes, only through state that another one left, and nothing declares that. */
  readonly hasHiddenDependence?: boolean;
}

export interface Habit {
  /** What it needs of the runner. */
  readonly needs?: 'retries' | 'globalTeardown' | 'browser';
  make(random: Random): Part;
}
