// Puts a function in front of a method, and keeps what else hangs on it.

export type Method = (...args: unknown[]) => unknown;

/** `proceed` calls the original on the same receiver. */
export function wrap<Self>(
  owner: object,
  name: string,
  around: (proceed: Method, args: unknown[], self: Self) => unknown,
): void {
  const original = Reflect.get(owner, name);
  if (typeof original !== 'function') return;
  const wrapped = new Proxy(original, {
    apply: (target, self, args) => around((...given) => Reflect.apply(target, self, given), args, self),
  });
  Reflect.set(owner, name, wrapped);
}
