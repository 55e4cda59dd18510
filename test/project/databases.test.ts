// Nothing here connects to anything: the hosts are only read as text.
import { afterEach, expect, it, vi } from 'vitest';
import { list } from '../../src/jobs/list.js';
import { createRepository } from './repository.js';

const repository = createRepository({ 'README.md': 'Hello' });

async function warningsWith(files: Record<string, string>): Promise<string[]> {
  repository.write({ '.env': '', 'waylay.config.json': '{}', ...files });
  const { warnings } = await list({ cwd: repository.dir, all: true });
  return warnings.filter((warning) => !warning.includes('in the environment') || warning.startsWith('SHOP_'));
}

afterEach(() => vi.unstubAllEnvs());

it.each([
  'DATABASE_URL=postgres://app:hunter22@db.example:5432/shop',
  'DATABASE_URL="postgresql://app:hunter22@x@db.example/shop?ssl=true"',
  'STORE=mongodb+srv://app:hunter22@db.example/shop',
  'export CACHE=rediss://:hunter22@db.example:6380',
  'PGHOST=db.example',
  'ORDERS_DB_HOST=db.example:3306',
  'NEXT_PUBLIC_SUPABASE_URL=https://db.example',
  'UPSTASH_REDIS_REST_URL=https://db.example',
  'STORE="Server=tcp:db.example,1433;Database=shop;Password=hunter22"',
])('warns of %s, without its password', async (line) => {
  const warnings = await warningsWith({ '.env': `\uFEFF${line}\r\n` });
  expect(warnings).toEqual([expect.stringContaining('in .env names a database on db.example, which is not')]);
  expect(warnings.join()).not.toContain('hunter22');
});

it.each([
  'DATABASE_URL=postgres://app:secret@localhost:5432/shop',
  'DATABASE_URL=mysql://127.0.0.1/shop',
  'DATABASE_URL=postgres://[::1]:5432/shop',
  'DATABASE_URL=postgres:///shop?host=/var/run/postgresql',
  'DATABASE_URL=postgres://app@${DB_HOST}/shop',
  'DATABASE_URL=file:./dev.db',
  'DATABASE_URL=local.db',
  'PGHOST=/var/run/postgresql',
  'SUPABASE_URL=http://127.0.0.1:54321',
  'SITE_URL=https://shop.example',
])('is quiet about %s', async (line) => {
  expect(await warningsWith({ '.env': line })).toEqual([]);
});

it('reads the config and the environment too, but no example file', async () => {
  vi.stubEnv('SHOP_DB_HOST', 'one.example');
  const warnings = await warningsWith({
    'waylay.config.json': '{ "env": { "REDIS_URL": "redis://two.example" } }',
    '.env.example': 'DB_HOST=three.example',
  });
  expect(warnings).toEqual([
    expect.stringContaining('SHOP_DB_HOST in the environment names a database on one.example'),
    expect.stringContaining('REDIS_URL in the config names a database on two.example'),
  ]);
});
