// The fixtures that a row can be measured on in place of a project.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git } from '../../test/support/git.js';
import { startPostgres } from '../../test/support/postgres.js';
import { checkOut } from '../../test/support/projects.js';
import { postgresFolder } from '../setup/postgres.mjs';

export interface Fixture {
  readonly dir: string;
  /** Runs the whole suite from cold, where Playwright's own command will not do. */
  readonly suite?: string;
  stop?(): Promise<void>;
}

export const fixtures: Readonly<Record<string, () => Promise<Fixture>>> = {
  shop: async () => ({ dir: checkOut('shop') }),
  'live-shop': async () => ({ dir: liveShop() }),
  'full-stack': fullStack,
};

/** The shop as many apps are: a page that is never idle, requests with a time limit, and a server that is compiled as it starts. */
function liveShop(): string {
  const dir = checkOut('shop');
  function replace(file: string, from: string, to: string): void {
    const text = readFileSync(join(dir, file), 'utf8');
    if (!text.includes(from)) throw new Error(`The shop's ${file} no longer holds ${from}.`);
    writeFileSync(join(dir, file), text.replace(from, to));
  }
  const news = `app.get('/api/news', (_, response) => {
  const ticks = setInterval(() => response.write('data: open\\n\\n'), 500);
  response.type('text/event-stream').on('close', () => clearInterval(ticks));
});\n`;

  git(dir, 'checkout', 'main');
  replace('package.json', 'node server/main.js', 'tsx server/main.js');
  replace('server/main.js', 'app.listen', `${news}app.listen`);
  replace(
    'web/api.ts',
    'body === undefined ? {} : post',
    '{ ...(body ? post : {}), signal: AbortSignal.timeout(8000) }',
  );
  appendFileSync(join(dir, 'web/api.ts'), "\nnew EventSource('/api/news');\n");
  commitAll(dir, 'Go live');
  git(dir, 'rebase', 'main', 'change');
  return dir;
}

/** Its journeys pass only once on a database, so each run from cold gets a new one. */
async function fullStack(): Promise<Fixture> {
  const postgres = await startPostgres();
  await postgres.query('postgres', 'CREATE DATABASE seed');
  await postgres.query(
    'seed',
    "CREATE TABLE members (name text PRIMARY KEY, credit int); INSERT INTO members VALUES ('grace', 1)",
  );
  const create = 'CREATE DATABASE club TEMPLATE seed';
  await postgres.query('postgres', create);
  const dir = checkOut('full-stack');
  writeFileSync(join(dir, '.env'), `DATABASE_URL=${postgres.url('club')}\n`);
  const psql = `'${join(postgresFolder() as string, 'psql')}' ${postgres.url('postgres')}`;
  const suite = `${psql} -c 'DROP DATABASE club WITH (FORCE)' -c '${create}' && npm test -- -- --max-failures 1`;
  return { dir, suite, stop: postgres.stop };
}
