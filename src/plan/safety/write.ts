// An update or a delete, and the parts of it that choose the rows.
import type { Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

export interface Write {
  /** Without this, nothing is written at all. */
  readonly whole: NodePath;
  /** Text that chooses the rows. */
  readonly clauses: readonly Range[];
  /** Expressions whose values do. */
  readonly inputs: readonly NodePath[];
  /** Parts of what the inputs are made of that are only written. */
  readonly values?: readonly NodePath[];
  /** It is a function of the app's, known only by a name such as `deleteNote`. */
  readonly byNameOnly?: boolean;
}
