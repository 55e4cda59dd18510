// Nothing here connects to anything: the hosts are only read as text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { parseEnvFile } from '../../src/probe/env-file.cjs';
import { refusedSuffix, storeHostsIn } from '../../src/probe/store-address.cjs';
import { openProject } from '../../src/project/project.js';
import { makeStoresUnusable, refuseCertainRemoteStores } from '../../src/twin/remote-stores.js';
import { createRepository } from '../project/repository.js';

const repository = createRepository({ 'README.md': 'Hello' });
const start = 'node --env-file=.env server.js';

function projectWith(files: Record<string, string>, config: object = { start }) {
  repository.write({ '.env': '', 'package.json': '{}', 'waylay.config.json': JSON.stringify(config), ...files });
  return openProject(repository.dir);
}

const check = async (...setting: Parameters<typeof projectWith>) =>
  refuseCertainRemoteStores(await projectWith(...setting));

afterEach(() => vi.unstubAllEnvs());

it.each([
  'DATABASE_URL=postgres://app:hunter22@db.invalid:5432/shop',
  'DATABASE_URL="postgresql://app:hunter22@x@db.invalid/shop?ssl=true"',
  'DATABASE_URL=postgres:///shop?host=db.invalid',
  'STORE=mongodb+srv://app:hunter22@db.invalid/shop',
  'STORE=mongodb://localhost:27017,db.invalid:27017/shop',
  'export CACHE=rediss://:hunter22@db.invalid:6380',
  'PGHOST=db.invalid',
  'ORDERS_DB_HOST=db.invalid:3306',
  'NEXT_PUBLIC_SUPABASE_URL=https://db.invalid',
  'UPSTASH_REDIS_REST_URL=https://db.invalid',
  'STORE="Server=tcp:db.invalid,1433;Database=shop;Password=hunter22"',
  'STORE="host=db.invalid dbname=shop password=hunter22"',
])('refuses %s, and leaves a copy no way to it', async (line) => {
  const project = await projectWith({ '.env': `\uFEFF${line}\r\nOTHER=db.invalid\r\n` });
  expect(() => refuseCertainRemoteStores(project)).toThrow(/^\w+ in \.env names a data store on db\.invalid, which is/);

  makeStoresUnusable(project, repository.dir);
  const { OTHER, ...changed } = parseEnvFile(readFileSync(join(repository.dir, '.env'), 'utf8'));
  const hosts = Object.entries(changed).flatMap(([name, value = '']) => storeHostsIn(name, value));
  expect(hosts.filter((host) => host !== 'localhost')).toEqual([`db.invalid${refusedSuffix}`]);
  expect(OTHER).toBe('db.invalid');
});

it.each([
  'DATABASE_URL=postgres://app:secret@localhost:5432/shop',
  'DATABASE_URL=mysql://127.0.0.1/shop',
  'DATABASE_URL=postgres://[::1]:5432/shop',
  'DATABASE_URL=postgres:///shop?host=/var/run/postgresql',
  'DATABASE_URL=postgres://app@${DB_HOST}/shop',
  'DATABASE_URL=file:./dev.db',
  'DATABASE_URL=file:dev',
  'DATABASE_URL=:memory:',
  'DATABASE_URL=local.db',
  'PGHOST=/var/run/postgresql',
  'SUPABASE_URL=http://127.0.0.1:54321',
  'SITE_URL=https://shop.invalid',
])('accepts %s', async (line) => {
  await expect(check({ '.env': line })).resolves.toBeUndefined();
});

const remote = 'SHOP_DB_HOST=db.invalid';

it('follows the commands of the config into scripts, and leaves alone a file that they do not load', async () => {
  const scripts = { prebuild: 'dotenv -e .env.live -- migrate', build: 'tsc', dev: start };
  const files = { 'package.json': JSON.stringify({ scripts }), '.env.live': remote };
  await expect(check(files, { build: 'npm run build' })).rejects.toThrow('SHOP_DB_HOST in .env.live');
  await expect(check(files, { start: 'npm run dev' })).resolves.toBeUndefined();
  repository.write({ '.env.live': '' });
});

it('refuses the environment and the config, unless something may override the value', async () => {
  await expect(check({}, { env: { REDIS_URL: 'redis://db.invalid' } })).rejects.toThrow('REDIS_URL in the config');
  await expect(check({ '.env': remote }, { start, env: { SHOP_DB_HOST: 'localhost' } })).resolves.toBeUndefined();
  vi.stubEnv('SHOP_DB_HOST', 'db.invalid');
  await expect(check({})).rejects.toThrow('SHOP_DB_HOST in the environment');
  await expect(check({}, { start: 'SHOP_DB_HOST=localhost node server.js' })).resolves.toBeUndefined();
});

it('takes a bare name for a service container only in CI', async () => {
  const files = { '.env': 'DATABASE_URL=postgres://postgres:postgres@postgres/shop' };
  for (const name of ['CI', 'GITHUB_ACTIONS', 'TF_BUILD', 'JENKINS_URL']) vi.stubEnv(name, '');
  await expect(check(files)).rejects.toThrow('on postgres,');
  vi.stubEnv('CI', 'true');
  await expect(check(files)).resolves.toBeUndefined();
  await expect(check({ '.env': remote })).rejects.toThrow('on db.invalid,');
});

it('lets allowHosts lift the refusal for the hosts that it names', async () => {
  await expect(check({ '.env': remote }, { start, allowHosts: 'DB.invalid' })).resolves.toBeUndefined();
  await expect(check({ '.env': remote }, { start, allowHosts: ['*.invalid'] })).resolves.toBeUndefined();
  await expect(check({ '.env': remote }, { start, allowHosts: ['b.invalid'] })).rejects.toThrow('on db.invalid,');
  await expect(check({}, { allowHosts: ['db.invalid:5432'] })).rejects.toThrow('no scheme or port');
});
