// A journey, and how one run of it ended.
import { oneLine } from '../base/text.js';

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Journey extends Place {
  /** From the file, title path and project. Equal titles get different ids. */
  readonly id: string;
  readonly runner: string;
  /** The runner's project, where it has such a thing. */
  readonly project?: string;
  /** Enclosing groups, outermost first, and then the journey's own title. */
  readonly titlePath: readonly string[];
  /** Without any leading `@`. */
  readonly tags: readonly string[];
}

/** One action or assertion of a journey. */
export interface Step {
  readonly title: string;
  readonly place?: Place;
}

export interface Failure {
  readonly how: 'assertion' | 'crash' | 'hang';
  readonly message: string;
  readonly step?: Step;
}

/** How messages and reports name a journey. */
export function journeyName({ project, titlePath }: Pick<Journey, 'project' | 'titlePath'>): string {
  return oneLine(`${project ? `[${project}] ` : ''}${titlePath.join(' › ')}`);
}
