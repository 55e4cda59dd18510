// No statement gets from a copy to the rest of its server, and ordinary ones are left alone.
import { expect, test } from 'vitest';
import { confine } from '../../src/data/postgres/statements.js';

const confined = (sql: string) => confine(sql, async (name) => `<${name}>`);

test.each([
  ['DROP DATABASE IF EXISTS Shop WITH (FORCE)', 'DROP DATABASE IF EXISTS <shop> WITH (FORCE)'],
  ['/* it\'s */ drop -- why\n database"My ""Shop"""', '/* it\'s */ drop -- why\n database<My "Shop">'],
  ['CREATE DATABASE a WITH TEMPLATE = b', 'CREATE DATABASE <a> WITH TEMPLATE = <b>'],
  ['CREATE DATABASE "a" TEMPLATE template0', 'CREATE DATABASE <a> TEMPLATE template0'],
  ['SELECT 1; ALTER DATABASE a RENAME TO b', 'SELECT 1; ALTER DATABASE <a> RENAME TO <b>'],
  ['GRANT ALL ON DATABASE a TO app', 'GRANT ALL ON DATABASE <a> TO app'],
  ["SELECT FROM pg_database WHERE datname='a'", "SELECT FROM pg_database WHERE datname='<a>'"],
  [
    "DO $$ BEGIN EXECUTE 'ALTER DATABASE a SET x = 1'; END $$",
    "DO $$ BEGIN EXECUTE 'ALTER DATABASE <a> SET x = 1'; END $$",
  ],
])('%j names the copy', async (sql, own) => expect(await confined(sql)).toBe(own));

test.each([
  "INSERT INTO notes VALUES ('a; DROP DATABASE shop; drop role x'), (E'it\\'s; drop user y')",
  'ALTER TABLE "user" DROP role, ALTER role TYPE text',
  'GRANT SELECT ON notes TO app',
  'SELECT "database", template FROM jobs JOIN hosts ON database = hosts.id JOIN b ON database IS NULL',
  "DO $x$ BEGIN EXECUTE format('ALTER DATABASE %I SET x = 1', current_database()); END $x$",
  'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()',
])('%j stays as it is', async (sql) => expect(await confined(sql)).toBe(sql));

test.each([
  'CREATE ROLE app',
  "SELECT 1;\nalter user app password 'x'",
  'DO $$ BEGIN IF true THEN CREATE ROLE a; END IF; END $$',
  "DO 'BEGIN DROP ROLE a; END'",
  'GRANT admin TO app',
  'ALTER SYSTEM SET work_mem = 1',
  'DROP OWNED BY app',
  "SELECT dblink_exec('dbname=shop', 'DELETE FROM notes')",
  "DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET x = 1', name); END $$",
  'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1',
])('%j is refused', (sql) => expect(confined(sql)).rejects.toThrow());
