// An update or a delete, and the parts of it that choose the rows.
import type { Range } from '../operator.js';
import type { NodePath } from '../traverse.js';

export interface Write {
  /** Without this, nothing is written at all. */
  readonly whole: NodePath;
  /** Text that chooses the rows. */
  readonly clauses: readonly Range[];
  /** Expressions whose values do. */
  readonly inputs: readonly NodePath[];
}
