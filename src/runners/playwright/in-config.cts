// Runs wherever Playwright loads its config: takes the web servers out, since the twin starts them.
import fs = require('node:fs');

import type { PlaywrightTestConfig } from '@playwright/test';
import type { ConfigFacts, LeadMessage, WebServer } from './protocol.cjs';

type Servers = PlaywrightTestConfig['webServer'];

function listOf(servers: Servers): WebServer[] {
  return [servers ?? []].flat().map(({ wait, ...server }) => {
    const pattern = wait?.stdout ?? wait?.stderr;
    return { ...server, output: pattern && { source: pattern.source, flags: pattern.flags } };
  });
}

/** A lone server with a port gives its address to journeys that have no `baseURL`. */
function impliedBaseUrl(servers: Servers): string | undefined {
  return servers && !Array.isArray(servers) && servers.port ? `http://localhost:${servers.port}` : undefined;
}

function filmed<T extends { use?: object }>(settings: T): T {
  return process.env.WAYLAY_VIDEO ? { ...settings, use: { ...settings.use, video: 'on' } } : settings;
}

/** Playwright would start its servers now, and go on once they are up. waylay says so on standard input. */
function awaitServers(): void {
  for (;;) {
    try {
      if (fs.readSync(0, Buffer.alloc(1)) === 0) process.exit(1);
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}

export function adapt(config: PlaywrightTestConfig): PlaywrightTestConfig {
  const implied = impliedBaseUrl(config.webServer);
  if (implied) process.env.PLAYWRIGHT_TEST_BASE_URL = implied;
  const given: { webServer?: Servers; use?: { baseURL?: string } }[] = config.projects ?? [];
  const projects = given.map(({ webServer, ...project }) => {
    const baseURL = project.use?.baseURL ?? config.use?.baseURL ?? impliedBaseUrl(webServer);
    return webServer ? { ...project, use: { ...project.use, baseURL } } : project;
  });

  if (process.env.WAYLAY_LEAD) {
    delete process.env.WAYLAY_LEAD;
    const facts: ConfigFacts = {
      webServers: [config, ...given].flatMap(({ webServer }) => listOf(webServer)),
      baseUrls: [config, ...projects].flatMap(({ use }) => use?.baseURL ?? []),
      hasSetup: [config.globalSetup ?? [], config.globalTeardown ?? []].flat().length > 0,
      env: { ...process.env },
    };
    process.send?.({ kind: 'config', config: facts } satisfies LeadMessage);
    awaitServers();
  }
  return {
    ...filmed(config),
    ...(config.projects && { projects: projects.map(filmed) }),
    webServer: undefined,
    globalTimeout: 0,
    updateSnapshots: 'none',
    captureGitInfo: { commit: false, diff: false },
  };
}
