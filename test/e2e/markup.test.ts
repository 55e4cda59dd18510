// Each framework's own compiler takes the instrumented template, and each switch does just what its mutant does.
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from '@astrojs/compiler';
import { expect, test } from 'vitest';
import { instrument } from '../../src/instrument/instrument.js';
import { withSiteOn, withSitesThrowing } from '../../src/instrument/probe-calls.js';
import { usesReactCompiler } from '../../src/project/react-compiler.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { parseSource, scriptAt } from '../../src/syntax/parse.js';
import { planOf } from '../plan/planned.js';
import { frameworks, history, load, openPage, setProbe } from '../support/frameworks/index.js';
import { repository, scratchFolder, writeFiles } from '../support/index.js';

const fixture = (name: string) => readFileSync(join(repository, 'fixtures/markup', name), 'utf8');

/** All the mutants that the planner offers for the file's markup, and the file with their switches. */
async function prepared(path: string, others = {}) {
  const source = fixture(path);
  const { files } = await planOf({ [path]: source }, { perLine: 'all', others });
  const parsed = parseSource(path, source);
  const isWanted = ({ range, location }) =>
    scriptAt(parsed, range)?.template ||
    /^\s*(\$:|host:|providers:|defineProps|each =|@HostListener)/.test(source.split('\n')[location.start.line - 1]) ||
    path === 'page.html';
  const mutants = files[0].mutants.filter(isWanted);
  const sites = mutants.map((mutant, site) => ({ site, mutant }));
  const { unplaced, ...instrumented } = instrument({ path, source }, sites, '');
  expect(unplaced).toEqual([]);
  return { source, mutants, ...instrumented, written: mutants.map((mutant) => applyEdit(source, mutant)) };
}

/** `run` gives the history of a text of the component, with a site on. */
async function expectSameAsWritten(
  { source, mutants, code, forcedOnCode, declaredSites, written },
  run,
  least: number,
) {
  const outcome = (text, on?) => run(text, on).catch(() => ({ states: 'crash' }));
  const plain = await run(source);
  const mapped = await run(code, -1);
  expect(mapped.states).toEqual(plain.states);
  expect((await run(code)).states).toEqual(plain.states);
  let noticed = 0;
  for (const [site, { operator, original, replacement }] of mutants.entries()) {
    const name = `${operator}: ${original} → ${replacement}`;
    const { states } = await outcome(written[site]);
    expect((await outcome(forcedOnCode[site] ?? code, site)).states, name).toEqual(states);
    if (String(states) === String(plain.states)) continue;
    expect([...mapped.hits, ...declaredSites], name).toContain(site);
    noticed++;
  }
  expect(noticed).toBeGreaterThanOrEqual(least);
}

function runner(window, compile, mount) {
  const components = new Map();
  return async (text: string, on?: number) => {
    const hits = setProbe(window, on);
    if (!components.has(text)) components.set(text, compile(text));
    const root = window.document.body.appendChild(window.document.createElement('app-root'));
    try {
      return { hits, states: await history(root, await mount(components.get(text), root)) };
    } finally {
      root.remove();
    }
  };
}

function checkedProject(files: Record<string, string>, program: string, ...args: string[]) {
  const dir = scratchFolder('markup');
  writeFiles(dir, files);
  symlinkSync(join(frameworks, 'node_modules'), join(dir, 'node_modules'));
  const { status, stdout, stderr } = spawnSync(join(frameworks, 'node_modules/.bin', program), args, { cwd: dir });
  expect(`${stdout}${stderr}`).not.toMatch(/\berror\W+\w*(TS|NG)/);
  expect(status).toBe(0);
  return dir;
}

const compilerOptions = {
  strict: true,
  target: 'es2022',
  module: 'es2022',
  moduleResolution: 'bundler',
  skipLibCheck: true,
  types: [],
};

test.each([true, false])('Vue, with the template compiled inline: %s', async (inlineTemplate) => {
  const { window, evaluate } = openPage({ vue: 'vue' });
  const { parse, compileScript, compileTemplate } = load('vue/compiler-sfc');
  const compile = (text: string) => {
    const { descriptor, errors } = parse(text);
    expect(errors).toEqual([]);
    const { content, bindings } = compileScript(descriptor, { id: 'a', inlineTemplate });
    const component = evaluate(content).default as object;
    if (inlineTemplate) return component;
    const options = {
      id: 'a',
      filename: 'a.vue',
      source: descriptor.template.content,
      compilerOptions: { bindingMetadata: bindings },
    };
    return { ...component, ...evaluate(compileTemplate(options).code) };
  };
  const { createApp, nextTick } = window.modules.vue;
  const run = runner(window, compile, (component, root) => createApp(component).mount(root) && nextTick);
  const basket = await prepared('Basket.vue');
  await expectSameAsWritten(basket, run, 40);
  expect(basket.declaredSites).toHaveLength(1);
  expect(basket.mutants.map(({ original }) => original)).toEqual(expect.arrayContaining([':amount', ':disabled']));

  // With no probe, as in a build, a site can still be turned on, or made to give itself away.
  const site = basket.mutants.findIndex(({ original }) => original === 'items');
  expect((await run(withSiteOn(basket.code, site))).states).toEqual((await run(basket.written[site])).states);
  expect((await run(withSitesThrowing(basket.code, new Set([site])))).states[0]).not.toContain('<main>');
});

test('vue-tsc accepts every mutant that is planned for a build that runs it, and the switches', async () => {
  const tsconfig = JSON.stringify({ compilerOptions: { ...compilerOptions, noUnusedLocals: true, noEmit: true } });
  const manifest = JSON.stringify({ scripts: { build: 'vue-tsc && vite build' } });
  const { code, written, mutants } = await prepared('Typed.vue', {
    'tsconfig.json': tsconfig,
    'package.json': manifest,
  });
  const copies = Object.fromEntries([code, ...written].map((text, index) => [`Copy${index}.vue`, text]));
  checkedProject({ ...copies, 'tsconfig.json': tsconfig }, 'vue-tsc');
  expect([...new Set(mutants.map(({ location }) => location.start.line))]).toEqual([
    16, 17, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28,
  ]);
});

test.each([
  ['svelte', 'Basket.svelte', 35],
  ['svelte', 'Legacy.svelte', 15],
  ['svelte-4', 'Legacy.svelte', 15],
])('%s: %s', async (svelte, name, least) => {
  const inner =
    svelte === 'svelte' ? ['internal/init-operations', 'internal/flags/legacy', 'internal/client'] : ['internal'];
  const packages = Object.fromEntries(inner.map((path) => [`svelte/${path}`, `${svelte}/${path}`]));
  const { window, evaluate } = openPage({ svelte, ...packages });
  const compiled = (text: string) => load(`${svelte}/compiler`).compile(text, { discloseVersion: false }).js.code;
  const others = { './Badge.svelte': evaluate(compiled(fixture('Badge.svelte'))) };
  const { mount = (Component, options) => new Component(options), tick } = window.modules.svelte;
  const run = runner(
    window,
    (text) => evaluate(compiled(text), others).default,
    (component, target) => mount(component, { target }) && tick,
  );
  const component = await prepared(name);
  await expectSameAsWritten(component, run, least);
  expect(component.mutants.map(({ original }) => original)).toContainEqual(expect.stringMatching(/^{:else}.*steps/));
  const dropsSnippet = component.mutants.some(({ original }) => original.startsWith('{@render'));
  expect(dropsSnippet).toBe(name === 'Basket.svelte');
  if (name === 'Basket.svelte')
    expect(component.mutants.map(({ description }) => description)).toEqual(
      expect.arrayContaining(['shows the HTML as text', 'drops the directive use:pressed', 'loses the attachment']),
    );
});

test('a page', async () => {
  const { JSDOM, VirtualConsole } = load('jsdom');
  const run = async (html: string, on?: number) => {
    let hits: unknown;
    const beforeParse = (window) => {
      hits = setProbe(window, on);
    };
    const { document } = new JSDOM(html, {
      runScripts: 'dangerously',
      beforeParse,
      virtualConsole: new VirtualConsole(),
    }).window;
    const shown = () => document.querySelector('p').textContent;
    return { hits, states: [shown(), document.querySelector('button').click() ?? shown()] };
  };
  const page = await prepared('page.html');
  await expectSameAsWritten(page, run, 15);
  expect(page.code).not.toContain('{{');
});

test('Angular, compiled ahead of time with strict templates', async () => {
  const [script, markup] = ['basket.component.ts', 'basket.component.html'];
  const [inline, external] = [await prepared(script), await prepared(markup, { [script]: fixture(script) })];
  const textsOf = ({ source, code, written, forcedOnCode }) => [
    source,
    code,
    ...written,
    ...Object.values(forcedOnCode),
  ];
  const variants = [
    ...textsOf(inline).map((text) => ({ text, [script]: text, [markup]: external.source })),
    ...textsOf(external).map((text) => ({ text, [script]: inline.source, [markup]: text })),
  ];
  const files = variants.flatMap((variant, index) =>
    [script, markup].map((name) => [`${index}/${name}`, variant[name]]),
  );
  const tsconfig = {
    compilerOptions: { ...compilerOptions, experimentalDecorators: true, outDir: 'out' },
    angularCompilerOptions: { strictTemplates: true },
  };
  const dir = checkedProject({ ...Object.fromEntries(files), 'tsconfig.json': JSON.stringify(tsconfig) }, 'ngc');

  const packages = ['compiler', 'core', 'common', 'forms', 'platform-browser'].map((name) => `@angular/${name}`);
  const { window, evaluate } = openPage(Object.fromEntries([...packages, 'rxjs'].map((name) => [name, name])));
  const { provideZonelessChangeDetection, enableProdMode } = window.modules['@angular/core'];
  enableProdMode();
  const compile = (text: string) => {
    const index = variants.findIndex((variant) => variant.text === text);
    // Providers are made as the file loads, so each run loads it anew, as a page does.
    return () => evaluate(readFileSync(join(dir, `out/${index}/basket.component.js`), 'utf8')).Basket;
  };
  const app = await window.modules['@angular/platform-browser'].createApplication({
    providers: [provideZonelessChangeDetection()],
  });
  const run = runner(window, compile, (loadComponent, root) => {
    for (const { hostView } of [...app.components]) hostView.destroy();
    app.bootstrap(loadComponent(), root);
    return () => Promise.resolve().then(() => app.tick());
  });
  await expectSameAsWritten(inline, run, 12);
  expect(inline.declaredSites).toHaveLength(2);
  expect(inline.mutants.map(({ original }) => original)).toEqual(
    expect.arrayContaining(['1', expect.stringContaining('DEFAULT_CURRENCY_CODE')]),
  );
  await expectSameAsWritten(external, run, 35);
  expect(external.mutants.map(({ original }) => original)).toContainEqual(expect.stringMatching(/^@empty/));
  expect(external.written.join()).toContain('else $any(undefined)');
  expect(external.written.join()).toContain('@defer (when true;');
});

test('Astro', async () => {
  // Only the compiler is Astro's. These stand for the helpers that its output calls to join the page's text.
  const text = (value) => (Array.isArray(value) ? value.map(text).join('') : value || value === 0 ? String(value) : '');
  const helpers = {
    render: (strings, ...values) => String.raw({ raw: strings }, ...values.map(text)),
    addAttribute: (value, name) => (value === undefined ? '' : ` ${name}=${JSON.stringify(value)}`),
    createComponent: (render) => render,
    renderComponent: (_, name, __, props) => `<${name} ${Object.keys(props)}>`,
  };
  const runtime = new Proxy(helpers, { get: (_, name) => helpers[name] ?? (() => '') });
  const { window, evaluate } = openPage({});
  const run = async (source: string, on?: number) => {
    const hits = setProbe(window, on);
    const { code } = await transform(source, { internalURL: 'runtime', resolvePath: async (path) => path });
    const page = evaluate(code, { runtime, './Cart.jsx': {} }).default as (result: object) => string;
    return {
      hits,
      states: page({ createAstro: () => ({ props: { user: { name: 'Ada' } } }) }).replace(/<script.*|\s/gs, ''),
    };
  };
  const basket = await prepared('Basket.astro');
  await expectSameAsWritten(basket, run, 20);
  expect(basket.mutants.map(({ description }) => description)).toContain('drops the setting editable');
});

test('the React Compiler still compiles a component that holds every mutant', async () => {
  const [path, source] = ['Tally.jsx', fixture('Tally.jsx')];
  const dir = scratchFolder('react');
  writeFiles(dir, { 'package.json': '{ "devDependencies": { "babel-plugin-react-compiler": "^1" } }' });
  const { files } = await planOf({ [path]: source }, { perLine: 'all' });
  const sites = files[0].mutants.map((mutant, site) => ({ site, mutant }));
  const file = { path, source, usesReactCompiler: usesReactCompiler({ dir, repository: dir }, path) };
  const { code, unplaced, forcedOnCode } = instrument(file, sites, '');
  const options = {
    configFile: false,
    filename: path,
    parserOpts: { plugins: ['jsx'] },
    plugins: [load('babel-plugin-react-compiler')],
  };
  expect(load('@babel/core').transformSync(code, options).code).toContain('react/compiler-runtime');
  expect(unplaced).toEqual([]);
  const built = sites.filter(({ site }) => site in forcedOnCode).map(({ mutant }) => mutant.original);
  expect(built).toContain('useEffect(() => load(query), [load, query]);');
  expect(built).not.toContain('page * 20');
});
