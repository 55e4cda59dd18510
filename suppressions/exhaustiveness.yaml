# Code that is there for the compiler, and that no input reaches.
version: 1
rules:
  - id: exhaustiveness/never
    reason: Checks that every case is handled, and never runs.
    pattern:
      - type: never
        covers: block
      - call:
          [
            ~**.assertNever,
            "~{assertUnreachable,unreachable,exhaustiveCheck,assertExhaustive,absurd,UnreachableCaseError,UnreachableError}",
            "assert-never#",
          ]
        covers: block
      - code: throw new $_($MESSAGE)
        where:
          $MESSAGE: ['"unreachable**"', '"**exhaustive**"', '"**should*{never,not}*happen**"']
    examples:
      - |
        switch (shape.kind) {
          case 'dot': draw(); break;
          default:
            assertNever(shape); }
      - |
        if (kind === 'dot') draw();
        else {
          const rest: never = kind;
          throw new Error(`unknown ${rest}`); }
    nearMisses:
      - |
        switch (method) {
          case 'card': charge(); break;
          default:
            throw new Error('Unsupported payment method'); }
      - |
        function refuse(status: number): never { throw new HttpError(status); }
        refuse(400 + 3);
