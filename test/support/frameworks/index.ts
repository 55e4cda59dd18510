// Compiles components with each framework's own compiler, and runs them in a page.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync, transformSync } from 'esbuild';
import { repository } from '../locations.js';

export const frameworks = join(repository, 'test/support/frameworks');
export const load = createRequire(join(frameworks, 'package.json'));

/** A page in which `evaluate` runs a module that imports these packages. */
export function openPage(packages: Record<string, string>, html = '') {
  const { JSDOM, VirtualConsole } = load('jsdom');
  const { window } = new JSDOM(html, { runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  const entries = Object.entries(packages).map(([name, from]) => `'${name}': require('${from}')`);
  const stdin = { contents: `window.modules = {${entries}}`, resolveDir: frameworks };
  const define = { 'process.env.NODE_ENV': '"production"', __VUE_OPTIONS_API__: 'true' };
  window.eval(buildSync({ stdin, bundle: true, write: false, define, logLevel: 'error' }).outputFiles[0].text);
  const evaluate = (code: string, others = {}) => {
    const module = { exports: {} as Record<string, unknown> };
    const script = transformSync(code, { format: 'cjs', loader: 'ts' }).code;
    window.Function('require', 'module', script)((name) => others[name] ?? window.modules[name], module);
    return module.exports;
  };
  return { window, evaluate };
}

/** Sets a probe that turns one site on, or takes the probe away. Returns the sites that are hit. */
export function setProbe(window, on?: number): Set<number> {
  const hits = new Set<number>();
  const probe = Object.assign((site: number) => hits.add(site) && site === on, { differs() {} });
  window.__waylay = window.Array.__waylay = on === undefined ? undefined : probe;
  return hits;
}

/** What the element holds at first, and after a user has tried each thing in it, twice over. */
export async function history(root, settle: () => unknown): Promise<string[]> {
  const { Event } = root.ownerDocument.defaultView;
  const states: string[] = [];
  const record = async () => {
    await settle();
    const fields = [...root.querySelectorAll('input')].map(({ value, checked }) => [value, checked]);
    states.push(root.innerHTML.replace(/<!--.*?-->|\s| class=""|svelte-\w+/g, '') + JSON.stringify(fields));
  };
  await record();
  for (const round of ['first', 'second']) {
    for (const element of root.querySelectorAll('button, li, form, input')) {
      if (element.type === 'checkbox') element.checked = !element.checked;
      else if (element.tagName === 'INPUT') element.value = round;
      const events = { FORM: ['submit'], INPUT: ['input', 'change'] }[element.tagName] ?? ['click'];
      for (const type of events) element.dispatchEvent(new Event(type, { bubbles: true, cancelable: true }));
      await record();
    }
  }
  return states;
}
