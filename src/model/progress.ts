// What a run tells its caller while it goes.
import type { JudgedMutant } from './report.js';

export type Progress =
  /** Something worth a line of its own, such as the runner or base that was chosen. */
  | { readonly kind: 'note'; readonly message: string }
  /** What the run is busy with from now on. */
  | { readonly kind: 'phase'; readonly message: string }
  | { readonly kind: 'mapping'; readonly done: number; readonly total: number }
  | { readonly kind: 'judging'; readonly done: number; readonly total: number; readonly msLeft: number }
  | { readonly kind: 'verdict'; readonly mutant: JudgedMutant };
