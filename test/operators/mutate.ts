// Runs the operators on a text, with no project round it.
import { findCandidates } from '../../src/candidates/candidates.js';
import type { Mutant } from '../../src/model/mutant.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { parseSource } from '../../src/syntax/parse.js';

/** Every mutant that needs no word from the compiler. */
export function mutantsOf(source: string, path = 'app.tsx'): Mutant[] {
  const lines = source.split(/[\n\r\u2028\u2029]/).map((_, index) => index + 1);
  return findCandidates(parseSource(path, source), lines).flatMap(({ mutant, typeCondition }) =>
    typeCondition ? [] : [mutant],
  );
}

/** An example with a directive of Vue's is a template. */
export const isTemplate = (source: string): boolean => /^<\w+ (v-|@|:)/.test(source);

export function mutatedBy(operator: string, source: string): string[] {
  if (isTemplate(source)) {
    const component = `<template>${source}</template>`;
    return mutantsOf(component, 'App.vue')
      .filter((mutant) => mutant.operator === operator)
      .map((mutant) => applyEdit(component, mutant).replace(/<\/?template>/g, ''));
  }
  return mutantsOf(source).flatMap((mutant) => (mutant.operator === operator ? [applyEdit(source, mutant)] : []));
}
