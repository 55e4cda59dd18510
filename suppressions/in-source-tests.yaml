# Tests that are written in the file that they test.
version: 1
rules:
  - id: tests/in-source
    reason: A test, and no part of the app.
    pattern:
      - code: if (import.meta.vitest) $_
      - code: if (import.meta.vitest !== undefined) $_
      - code: if (import.meta.vitest != null) $_
      - code: import.meta.vitest && $_
      - call: ["{Deno.test,import.meta.vitest}**", "{vitest,bun:test,test}#**"]
    examples:
      - |
        if (import.meta.vitest) {
          const { expect, test } = import.meta.vitest;
          const grams = 30 * 2; // here
          test('prices a letter', () => expect(postage(grams)).toBe(60));
        }
    nearMisses:
      - |
        if (import.meta.main) {
          serve(port + 1); // here
        }
