// Recognises the breaks that say nothing about the journeys. They stay candidates, so stored marks and kills find them.
import type { Candidate } from '../../candidates/candidates.js';
import { crashesAtOnce } from './crashes.js';
import { changesNothing } from './equivalents.js';

export function isPointless(candidate: Candidate): boolean {
  return crashesAtOnce(candidate) || changesNothing(candidate);
}
