// What the traffic says of a run's mutants.

/** Some screens, and how busy they are together. */
export interface Exposure {
  /** Routes, the busiest first. */
  readonly screens: readonly string[];
  readonly views: number;
  /** Of all views, from 0 to 1. */
  readonly share: number;
  /** An API's traffic is counted in requests. */
  readonly unit: 'view' | 'request';
}

/** The screens on which any of a change's mutated lines run. */
export interface AffectedScreens extends Exposure {
  /** How the views were counted, in a sentence. */
  readonly method: string;
}
