// Runs wherever Playwright loads its config. In the main process it takes out the servers, since the twin starts them.
import fs = require('node:fs');
import path = require('node:path');
import util = require('node:util');

import type { FullConfig, FullProject, PlaywrightTestConfig, ReporterDescription } from '@playwright/test';
import { isMainProcess } from './main-effects.cjs';
import { awaitServers, patternOf } from './main-link.cjs';
import type { WebServer } from './protocol.cjs';

type Servers = PlaywrightTestConfig['webServer'];
type Config = PlaywrightTestConfig & { '@playwright/test'?: { plugins?: object[] } };
type Project = NonNullable<Config['projects']>[number];

function describeServers(servers: Servers, ofProject: boolean): WebServer[] {
  return [servers ?? []].flat().map(({ wait, ...server }) => ({
    ...server,
    wait: wait && { stdout: patternOf(wait.stdout), stderr: patternOf(wait.stderr) },
    ofProject,
  }));
}

/** A lone server with a port gives its address to journeys that have no `baseURL`. */
function impliedBaseUrl(servers: Servers): string | undefined {
  return servers && !Array.isArray(servers) && servers.port ? `http://localhost:${servers.port}` : undefined;
}

function withVideo<T extends { use?: object }>(settings: T): T {
  return process.env.WAYLAY_VIDEO ? { ...settings, use: { ...settings.use, video: 'on' } } : settings;
}

/** The reporters that are files of the project. The others only write or publish reports, so they are left out. */
function ownReporters({ reporter = [] }: Config, configDir: string): ReporterDescription[] {
  const { values } = util.parseArgs({ strict: false, options: { reporter: { type: 'string', multiple: true } } });
  const flagged = values.reporter?.findLast(Boolean)?.toString().split(',');
  const named = flagged ?? (typeof reporter === 'string' ? [reporter] : reporter);
  return named.flatMap((entry): ReporterDescription[] => {
    const [name, options] = typeof entry === 'string' ? [entry] : entry;
    const file = path.resolve(flagged ? '.' : configDir, name);
    const isFile = /^[./]/.test(name) || fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    return isFile && !file.includes('/node_modules/') ? [[file, options]] : [];
  });
}

/** The projects that the command line chooses, with their set-up and teardown projects. */
function chosenProjects({ projects, filteredProjects = projects }: FullConfig): Set<FullProject> {
  const chosen = new Set(filteredProjects);
  for (const { dependencies, teardown } of chosen) {
    for (const other of projects) if ([...dependencies, teardown].includes(other.name)) chosen.add(other);
  }
  return chosen;
}

function withoutServers(config: Config, configDir: string): Config {
  const given = config.projects ?? [];
  const hooks = [config.globalSetup ?? []].flat();
  const reporters = ownReporters(config, configDir);
  const implied = impliedBaseUrl(config.webServer);
  if (implied) process.env.PLAYWRIGHT_TEST_BASE_URL = implied;

  function withoutOwnServers({ webServer, ...project }: Project): Project {
    const baseURL = project.use?.baseURL ?? config.use?.baseURL ?? impliedBaseUrl(webServer);
    return webServer ? { ...project, use: { ...project.use, baseURL } } : project;
  }

  /** Playwright calls this where it would start the servers, with the config resolved and its own variables set. */
  function setup(resolved: FullConfig): Promise<void> {
    const chosen = chosenProjects(resolved);
    const ofProjects = resolved.projects.flatMap((project, index) => {
      const servers = given[index]?.webServer;
      // A global set-up may read the servers' addresses from the config.
      if (servers) Object.assign(project, { webServer: [servers].flat() });
      return chosen.has(project) ? describeServers(servers, true) : [];
    });
    if (config.webServer && !Array.isArray(config.webServer)) resolved.webServer = config.webServer;
    return awaitServers({
      webServers: [...describeServers(config.webServer, false), ...ofProjects],
      baseUrls: [...new Set([...chosen].flatMap(({ use }) => use.baseURL ?? []))],
      hasSetup: [hooks, config.globalTeardown ?? []].flat().length > 0,
      hasOwnReporters: reporters.length > 0,
    });
  }

  const internal = config['@playwright/test'];
  return {
    ...config,
    ...(config.projects && { projects: given.map(withoutOwnServers) }),
    ...(given.some(({ webServer }) => webServer) && { globalSetup: [...hooks, require.resolve('./after-setup.cjs')] }),
    webServer: undefined,
    reporter: [[require.resolve('./in-main.cjs'), { retryStrategy: config.retryStrategy }], ...reporters],
    '@playwright/test': { ...internal, plugins: [...(internal?.plugins ?? []), { name: 'waylay', setup }] },
  };
}

export function adapt(config: Config, configDir: string): Config {
  const adapted: Config = {
    ...withVideo(config),
    ...(config.projects && { projects: config.projects.map(withVideo) }),
    updateSnapshots: 'none',
    captureGitInfo: { commit: false, diff: false },
  };
  return isMainProcess ? withoutServers(adapted, configDir) : adapted;
}
