// A second slot is refused for what two twins would share, and for nothing else.
import { expect, test } from 'vitest';
import { sharedBetweenTwins } from '../../src/engine/parallel.js';
import type { MappingResult } from '../../src/mapping/map-suite.js';
import type { EnvironmentEvent } from '../../src/probe/events.cjs';
import { configSchema, type UserConfig } from '../../src/project/config-schema.js';

const service = (port: number): EnvironmentEvent => ({ kind: 'connect', port });
const outside = (what: string): EnvironmentEvent => ({ kind: 'outside', what });
const database = { DATABASE_URL: 'postgres://localhost/shop_{slot}' };
const reset = 'npm run db:reset';
const ofReset = 'the state that "reset" puts back';

test('{port} vouches for its own port alone', () => {
  const config = configSchema.parse({ env: { PORT: '{port}' } });
  const sharedWith = (declaredPorts: number[]) =>
    sharedBetweenTwins({ map: { environment: [service(40_001)] }, declaredPorts } as unknown as MappingResult, config);
  expect(sharedWith([40_001])).toBeUndefined();
  expect(sharedWith([40_001, 8000])).toBe('port 8000, which no Node process of the twin serves');
});

test.each<[UserConfig, EnvironmentEvent[], string | undefined]>([
  [{ env: database, reset }, [service(5432), outside('psql'), outside('/run/postgresql/.s.PGSQL.5432')], undefined],
  [{ env: database }, [service(5432), service(6379)], 'the service on port 6379'],
  [{ env: database }, [outside('redis-cli')], 'redis-cli'],
  [{ env: database }, [outside('/srv/uploads/a.png')], '/srv/uploads/a.png'],
  [{ env: { DATABASE_URL: 'postgres://localhost/shop?application_name=a{slot}' }, reset }, [], ofReset],
  [{ env: { DATABASE_URL: 'postgres://localhost:5433/shop?schema=s{slot}' } }, [service(5433)], undefined],
  [{ env: { REDIS_URL: 'redis://cache.invalid/{slot}' } }, [outside('cache.invalid:6379')], undefined],
  [{ env: { DB_NAME: 'shop_{slot}', DB_PORT: '5544' }, reset }, [service(5544)], undefined],
  [{ env: { PGDATABASE: 'shop_{slot}' } }, [service(5432), service(3306)], 'the service on port 3306'],
  [{ env: { MAIL_PORT: '102{slot}' } }, [service(1020)], undefined],
  [{ env: { DATA_FILE: '/srv/shop-{slot}.db' }, reset }, [outside('/srv/shop-0.db-wal')], undefined],
  [{ start: 'node server.js --data /srv/{slot}', reset: 'rm -r /srv/{slot}' }, [outside('/srv/0/a.json')], undefined],
  [{ env: { LOG_NAME: 'app-{slot}.log' }, reset }, [], ofReset],
  [{ reset: `${reset} > reset-{slot}.log` }, [], ofReset],
  [{ env: { LOG_NAME: 'app-{slot}.log' } }, [outside('/srv/app-0.log'), service(5432)], 'the service on port 5432'],
  [{ env: { LABEL: '{slot}' } }, [outside('/srv/shop.db')], '/srv/shop.db'],
  [{ args: ['--device', 'emulator-555{slot}'] }, [outside('the device')], undefined],
])('with %j and %j, twins share %s', (config, environment, shared) => {
  const mapping = { map: { environment }, declaredPorts: [] } as unknown as MappingResult;
  expect(sharedBetweenTwins(mapping, configSchema.parse(config))).toBe(shared);
});
