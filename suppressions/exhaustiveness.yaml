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

  - id: exhaustiveness/wiring
    reason: Tells a developer that the app is wired or configured wrongly, which a running app is not.
    pattern:
      - code: throw new $_($MESSAGE)
        where:
          $MESSAGE:
            - '"**{must,should,can*only}*be*{used,called,rendered}*{within,inside,in}**{provider,context,component,setup,root,<}**"'
            - '"**{not*initiali*ed,not*implemented,not*yet*implemented,invariant}**"'
            - '"**{environment*variable,env*var,missing*env}**"'
            - '"*_*is*{not*set,not*defined,not*configured,required,missing}**"'
    examples:
      - |
        export function useCart(cart) {
          if (!cart) throw new Error('useCart must be used within a CartProvider'); // here
          return cart;
        }
      - |
        if (!secret) throw new Error('APP_SECRET is not set');
    nearMisses:
      - |
        if (!name) throw new Error('Name is required');
