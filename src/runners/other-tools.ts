// Test tools that waylay has no runner for. A run names each one that the project has, so that none is passed over in silence.
import { readdirSync } from 'node:fs';
import { readManifest } from '../project/package-json.js';
import { workspaceMembers } from '../project/workspaces.js';

export interface OtherTool {
  readonly title: string;
  readonly packageName: string;
  readonly configFile?: RegExp;
  /** Runs its suite once. */
  readonly command: string;
}

const otherTools: readonly OtherTool[] = [
  {
    title: 'Nightwatch',
    packageName: 'nightwatch',
    configFile: /^nightwatch\.(?:conf\.|json$)/,
    command: 'nightwatch',
  },
  { title: 'TestCafe', packageName: 'testcafe', configFile: /^\.testcaferc/, command: 'testcafe' },
  { title: 'CodeceptJS', packageName: 'codeceptjs', configFile: /^codecept\.conf\./, command: 'codeceptjs run' },
  { title: 'Protractor', packageName: 'protractor', command: 'protractor' },
  { title: 'Detox', packageName: 'detox', configFile: /^\.detoxrc/, command: 'detox test' },
  { title: 'Newman', packageName: 'newman', command: 'newman run' },
  { title: 'Karma', packageName: 'karma', command: 'karma start' },
  { title: 'Jasmine', packageName: 'jasmine', command: 'jasmine' },
  { title: 'node-tap', packageName: 'tap', configFile: /^\.taprc$/, command: 'tap' },
  { title: 'tape', packageName: 'tape', command: 'tape' },
  { title: 'uvu', packageName: 'uvu', command: 'uvu' },
];

/** In the project, or in a package of its workspace. */
export function otherToolsIn(dir: string): OtherTool[] {
  const found = [dir, ...workspaceMembers(dir).map(([, folder]) => folder)].flatMap((folder) => {
    const { dependencies, devDependencies } = readManifest(folder);
    const declared = { ...dependencies, ...devDependencies };
    const files = readdirSync(folder);
    return otherTools.filter(
      ({ packageName, configFile }) => packageName in declared || files.some((file) => configFile?.test(file)),
    );
  });
  return [...new Set(found)];
}

export function runsOtherTool(words: readonly string[]): boolean {
  return otherTools.some(({ command }) => `${words.join(' ')} `.startsWith(`${command} `));
}
