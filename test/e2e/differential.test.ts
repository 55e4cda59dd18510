// A few fixed seeds of `npm run differential`.
import { expect, test } from 'vitest';
import { compare } from '../../bench/differential/compare.js';
import { recipeFor } from '../../bench/differential/generate.js';
// For its hook, which removes the generated projects.
import '../support/index.js';

const recipes = [
  { seed: 1, runner: 'playwright', habits: ['store-filled-earlier', 'skips-itself', 'found-by-reflection'] },
  { seed: 2, runner: 'vitest-with-server', habits: ['set-up-by-either-route', 'helper-keeps-an-answer'] },
  recipeFor(3, ['mocha']),
];

test.for(recipes)(
  "cold, cached and with the base's map, $runner agrees with brute force on seed $seed",
  async (recipe) => {
    const { mutants, wrong, inconclusive } = await compare(recipe);
    expect(mutants).toBeGreaterThanOrEqual(recipe.habits.length);
    expect({ wrong, inconclusive }).toEqual({ wrong: [], inconclusive: 0 });
  },
);
