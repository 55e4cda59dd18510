// Addresses that are not one URL. No connection is made: the machine's list of sockets says that these servers are up.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { built } from '../runners/bench.js';
import { scratchFolder } from '../support/index.js';

const { withClientDefaults, withProxyPorts, variablesWithProxyPorts } =
  await built<typeof import('../../src/probe/store-ports.cjs')>('probe/store-ports.cjs');
const { OtherLanguages } = await built<typeof import('../../src/data/other-languages.js')>('data/other-languages.js');
const { clientDefaults } = await built<typeof import('../../src/data/client-defaults.js')>('data/client-defaults.js');
const table = createRequire(import.meta.url)('../../dist/src/probe/tcp-table.cjs');
vi.spyOn(table, 'isListenedOn').mockImplementation((port) => [3000, 3306, 5432, 5433, 6379, 15000].includes(port));

/** The first server to be asked for gets port 41. */
function slot() {
  const dir = scratchFolder('routes');
  const data = { kinds: ['postgres', 'redis', 'mysql'] as const, dir, ports: [41, 42, 43], clients: {}, defaults: {} };
  return {
    runDir: join(dir, 'run-folder'),
    allowHosts: ['staging.example'],
    data: { ...data, repository: dir, root: dir },
  };
}

test.each([
  'connect(host="localhost", port=5432)',
  'os.getenv("DB_PORT", "5433")',
  'port: <%= ENV["X"] || 5432 %>',
  'dbPort := 15000',
  'spring.redis.port=15000',
  'app:word@tcp(127.0.0.1:3306)/shop',
  'REDIS_ADDR=localhost:15000',
  'Host=localhost;Port=5432;Database=shop',
  '/usr/bin/psql -U app -p15000 shop',
  'migrate\0--port\x005432',
])('leads %j to the proxy', (text) => {
  expect(withProxyPorts(text, slot())).toBe(text.replace(/\d{4,5}/, '41'));
});

test.each([
  'price: 5432',
  'export TOTAL=5432',
  'DB_NAME=shop PORT=3000 node server.js',
  '/usr/bin/psql -f seed.sql && next start -p 3000',
  'DB_HOST=localhost APP_PORT=3000',
  'http://localhost:5433',
  'redis-server --port 6380',
  'MONGO_PORT=27017',
])('leaves %j', (text) => {
  expect(withProxyPorts(text, slot())).toBe(text);
});

test.each([
  [
    { DB_HOST: 'localhost', DB_PORT: '15000', PORT: '3000' },
    { DB_HOST: '127.0.0.1', DB_PORT: '41' },
  ],
  [{ PGPORT: '5433' }, { PGPORT: '41' }],
  [
    { TEST_MYSQL_PORT: '3306', DSN: 'port=15000 dbname=shop' },
    { TEST_MYSQL_PORT: '41', DSN: 'port=42 dbname=shop' },
  ],
  [{ DB_HOST: 'staging.example', DB_PORT: '5432' }, {}],
  [{ DB_PORT: '15001' }, {}],
])('of the variables %j, changes %j', (variables, changed) => {
  expect(variablesWithProxyPorts(variables, slot())).toEqual({ ...variables, ...changed });
});

test('a client that names no port gets the proxy as its default, unless the project sets one', () => {
  expect(clientDefaults({}, slot())).toMatchObject({ PGPORT: '41', MYSQL_TCP_PORT: '42' });
  expect(Object.keys(clientDefaults({ PGHOST: 'localhost', MYSQL_TCP_PORT: '3307' }, slot()))).toEqual(['PGPORT']);
});

test('a default also stands in for a variable that a script has unset', () => {
  const settings = { ...slot(), data: { ...slot().data, defaults: { PGHOST: '/proxy/', PGPORT: '41' } } };
  expect(withClientDefaults({ PGHOST: 'localhost', PGPORT: undefined }, settings)).toEqual({
    PGHOST: 'localhost',
    PGPORT: '41',
  });
});

describe('a driver that falls back on the usual port', () => {
  const cache = 'import redis\nstore = redis.Redis()\n';

  test('is kept from running, and a failure that names its file is explained', () => {
    const languages = new OtherLanguages(slot());
    const own = languages.withOwnStores(
      new Map([
        ['api/cache.py', cache],
        ['api/other.py', '# redis\n'],
      ]),
    );
    expect([...own.values()]).toEqual([expect.not.stringContaining('Redis()'), '# redis\n']);
    expect(languages.refusalIn('File "cache.py", line 1')?.message).toContain(
      'api/cache.py leaves its driver to the usual port',
    );
    expect(languages.refusalIn('File "other.py", line 1')).toBeUndefined();
  });

  test.each(['URL = "redis://localhost/0"', 'port = 6379', 'url = os.environ["REDIS_URL"]'])(
    'runs where code has %s',
    (line) => {
      const own = new OtherLanguages(slot()).withOwnStores(
        new Map([
          ['cache.py', cache],
          ['settings.py', line],
        ]),
      );
      expect(own.get('cache.py')).toBe(cache);
    },
  );
});
