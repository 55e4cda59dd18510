// Composes a small app and its suite from habits. The same seed gives the same project.
import { createHash } from 'node:crypto';
import type { JourneyCode, Part, Random } from './habit.js';
import { habits } from './habits.js';
import { type Setup, setups } from './runners.js';

export interface Recipe {
  readonly seed: number;
  readonly runner: string;
  /** Each draws from its own stream, so taking one out leaves the others as they were. */
  readonly habits: readonly string[];
}

export interface Generated {
  /** By path. The lines that end in `//!` are the change. */
  readonly files: Readonly<Record<string, string>>;
  readonly script: string;
  /** How the paths of the habits start in which only a hidden dependence may kill a mutant. */
  readonly withHiddenDependence: readonly string[];
}

function randomFor(seed: string): Random {
  let draws = 0;
  const below = (count: number): number =>
    createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() % count;
  return { below, pick: (items) => items[below(items.length)] as (typeof items)[number] };
}

export function recipeFor(seed: number, runners: readonly string[] = Object.keys(setups), habitCount = 6): Recipe {
  const random = randomFor(String(seed));
  const runner = random.pick(runners);
  const { has, skip } = setups[runner] as Setup;
  const possible = Object.keys(habits).filter((name) => {
    const { needs } = habits[name] ?? {};
    return (!needs || has.includes(needs)) && (skip || name !== 'skips-itself');
  });
  return {
    seed,
    runner,
    habits: Array.from({ length: habitCount }, () => possible.splice(random.below(possible.length), 1)).flat(),
  };
}

const nameOf = (habit: string): string => habit.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

export function generate({ seed, runner, habits: chosen }: Recipe, port: number): Generated {
  const setup = setups[runner] as Setup;
  const parts = chosen.map((habit) => {
    const [name, random] = [nameOf(habit), randomFor(`${seed} ${habit}`)];
    const made = JSON.stringify(habits[habit]?.make(random));
    const part: Part = JSON.parse(made.replaceAll('$name', name).replaceAll("ask('", `ask('${name}/`));
    // A runner that gives no order to its files, or a new app to each, needs a habit's journeys in one file.
    const isSpread = setup.ordersFiles && !part.top && !part.afterAll;
    const first = random.below(3);
    const places = part.journeys
      .map(() => (isSpread ? random.below(3) : first) * 100 + random.below(100))
      .sort((a, b) => a - b);
    return { ...part, name, places };
  });

  const tests = [0, 1, 2].flatMap((index) => {
    const isHere = (place = 0): boolean => Math.floor(place / 100) === index;
    const journeys = parts
      .flatMap(({ name, journeys, places }) =>
        journeys.map((code, nth) => ({ code, title: `${name} ${nth}`, place: places[nth] ?? 0 })),
      )
      .filter(({ place }) => isHere(place))
      .sort((a, b) => a.place - b.place);
    const own = parts.filter(({ places }) => isHere(places[0]));
    const lines = [
      "import assert from 'node:assert';\nimport { ask } from './ask.js';",
      setup.imports,
      ...own.flatMap(({ top, beforeAll, afterAll }) => [
        top,
        beforeAll && `beforeAll(async () => { ${beforeAll} });`,
        afterAll && `afterAll(async () => { ${afterAll} });`,
      ]),
      ...journeys.map(({ code, title }) => journeyText(setup, title, code)),
    ];
    return journeys.length > 0 ? [[`test/file-${index}.test.js`, lines.filter(Boolean).join('\n')]] : [];
  });

  const options = { port, retries: Number(parts.some(({ retries }) => retries)), strict: seed % 2 === 0 };
  const files = {
    'package.json': JSON.stringify({ private: true, type: 'module', scripts: { test: setup.script } }),
    'src/app.js': `${parts.map(({ name }) => `import { routes as ${name} } from './${name}.js';`).join('\n')}
const habits = { ${parts.map(({ name }) => name).join(', ')} };
export const answer = async (habit, route, value) => JSON.stringify((await habits[habit][route](value)) ?? null);`,
    ...Object.fromEntries(
      parts.flatMap(({ name, app, files = {} }) => [[`src/${name}.js`, app], ...Object.entries(files)]),
    ),
    ...(setup.server ? overHttp(port) : inProcess),
    ...Object.fromEntries(tests),
    'test/teardown.js': `import assert from 'node:assert';\nimport { ask } from './ask.js';
export default async () => { ${parts.map(({ globalTeardown = '' }) => globalTeardown).join('')} };`,
    ...setup.config(options),
  };
  const withHiddenDependence = parts.flatMap(({ name, hasHiddenDependence }) =>
    hasHiddenDependence ? `src/${name}` : [],
  );
  return { files, script: setup.script, withHiddenDependence };
}

function journeyText({ skip = ['', ''] }: Setup, title: string, { body, skipIf }: JourneyCode): string {
  const parameters = body.includes('page.') ? '{ page }' : skipIf ? skip[0] : '';
  return `test('${title}', async function (${parameters}) {\n  ${skipIf ? `if (${skipIf}) ${skip[1]};\n  ` : ''}${body}\n});`;
}

const inProcess = {
  'test/ask.js': `import { answer } from '../src/app.js';
export const ask = async (path, value) => JSON.parse(await answer(...path.split('/'), value));`,
};

function overHttp(port: number): Record<string, string> {
  return {
    'src/server.js': `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { answer } from './app.js';
export const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const [, first, second] = pathname.split('/');
  const send = (status, type, body) => response.writeHead(status, { 'content-type': type, connection: 'close' }).end(body);
  if (first === 'page') return send(200, 'text/html', \`<body>Hello<script type="module" src="/script/\${second}"></script>\`);
  if (first === 'script') return send(200, 'text/javascript', readFileSync(\`src/\${second}-page.js\`));
  if (!second) return send(200, 'text/html', 'Home');
  await answer(first, second, JSON.parse(searchParams.get('value'))).then(
    (body) => send(200, 'application/json', body),
    (error) => send(500, 'text/plain', String(error)),
  );
}).listen(${port}, '127.0.0.1');`,
    'test/ask.js': `export async function ask(path, value = null) {
  const response = await fetch(\`http://127.0.0.1:${port}/\${path}?value=\${encodeURIComponent(JSON.stringify(value))}\`);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}`,
  };
}
