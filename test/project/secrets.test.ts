// Every value here is made up.
import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { secretsIn } from '../../src/probe/secret-values.cjs';
import { Secrets } from '../../src/project/secrets.js';

function blankerOf(variables: Record<string, string>) {
  const secrets = new Secrets();
  secrets.add(secretsIn(variables));
  return secrets.blank;
}

const secretValues = fc.stringMatching(/^[A-Za-z0-9+/=&"'-]{16,120}$/);

it('leaves no 12 characters of a secret in a row, however it is cut and indented', () => {
  const property = fc.property(fc.array(secretValues, { minLength: 1, maxLength: 3 }), fc.nat(60), (lines, cut) => {
    const blank = blankerOf({ SIGNING_KEY: lines.join('\n') });
    const printed = lines.map((line) => `+   ${line.slice(cut % 4, 16 + cut)}... more`).join('\n');
    expect(blank(printed)).toBe(lines.map(() => '+   [secret]... more').join('\n'));
  });
  fc.assert(property, { seed: 1 });
});

it('blanks the usual encodings', () => {
  const property = fc.property(secretValues, fc.string({ maxLength: 5 }), (secret, user) => {
    const blank = blankerOf({ API_TOKEN: secret });
    const basic = Buffer.from(`${user}:${secret}`);
    for (const [encoded, most] of [
      [encodeURIComponent(secret), 0],
      [JSON.stringify(secret), 2],
      [Buffer.from(secret).toString('hex'), 0],
      [inspect(Buffer.from(secret).subarray(0, 50)), '<Buffer >'.length],
      [[...basic].join(',\n+   '), 0],
      [basic.toString('base64'), 12],
      [basic.toString('base64url'), 12],
    ] as const)
      expect(blank(encoded).replaceAll('[secret]', '').length, encoded).toBeLessThanOrEqual(most);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  ['DATABASE_URL', 'postgres://shop:p%40ssw0rd@localhost:5432/shop', 'postgres://shop:[secret]@localhost:5432/shop'],
  ['CHAT_HOOK', 'https://chat.invalid/hooks/T0/aB3dE5gH7jK9mN1p', 'https://chat.invalid/hooks/T0/[secret]'],
  ['SENTRY_DSN', 'https://abcdefabcdef@errors.invalid/4', 'https://[secret]@errors.invalid/4'],
  ['FEED', 'https://feed.invalid/all?page=2&token=letmein', 'https://feed.invalid/all?page=2&token=[secret]'],
  ['STORE', 'Server=localhost;Password=letmein;', 'Server=localhost;Password=[secret];'],
  ['ADMIN_PASSWORD', '48151623', '[secret]'],
  ['PAYMENTS', 'sk.live.CCCC3333dddd4444', '[secret]'],
  ['AUTH_URL', 'http://localhost:3000/api/auth', 'http://localhost:3000/api/auth'],
  ['TOKEN_TTL', '3600000', '3600000'],
  ['GIT_AUTHOR_NAME', 'The Author', 'The Author'],
  ['POSTGRES_PASSWORD', 'password', 'password'],
])('shows %s=%s as %s', (name, value, shown) => {
  expect(blankerOf({ [name]: value })(value)).toBe(shown);
});
