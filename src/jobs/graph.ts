// The `graph` job: run the suite once, and write the graph of the screens that it goes through.
import { withEngine } from '../engine/engine.js';
import { instrumentFiles } from '../engine/instrument.js';
import type { Graph } from '../graph/graph.js';
import { assertShowsScreens, graphOf, recordSuite } from '../graph/survey.js';
import { lastSurvivors, placeSurvivors } from '../graph/survivors.js';
import { removeStored, writeText } from '../project/store.js';
import { sourceDigestOf } from '../scale/source.js';
import { type JourneyOptions, withSession } from '../session/session.js';
import { readSessionTraffic } from '../session/traffic.js';

export interface GraphOptions extends Pick<JourneyOptions, 'cwd' | 'runner' | 'command' | 'signal' | 'onProgress'> {
  /** Access logs and analytics exports: files, folders or globs. Default: the config's `traffic`. */
  readonly traffic?: readonly string[];
}

/** Writes `graph.json` and `graph.html` in `.waylay/out/`. Bad input, and a suite that shows no screen, throw a `WaylayError`. */
export async function graph(options: GraphOptions = {}): Promise<Graph> {
  for (const name of ['graph.json', 'graph.html']) removeStored({ dir: options.cwd ?? process.cwd() }, `out/${name}`);
  // The log of the last run stays, as its report does.
  return withSession({ ...options, logName: 'graph.log' }, async (session) => {
    const { config } = session.project;
    const project = { ...session.project, config: { ...config, traffic: [...(options.traffic ?? config.traffic)] } };
    const context = { ...session.engineContext(), project };
    const traffic = await readSessionTraffic({ ...session, project });
    const source = await sourceDigestOf(project);
    const instrumented = await instrumentFiles(lastSurvivors(project), session);
    const attempt = await withEngine(context, { instrumented }, recordSuite);
    const built = await graphOf(project, attempt, traffic);
    assertShowsScreens(attempt, built);

    const { screensOf: _, ...parts } = built;
    const found: Graph = { version: 1, source, ...parts, survivors: placeSurvivors(instrumented.sites, built) };
    const { renderGraphPage } = await import('../graph/page/graph-page.js');
    await writeText(project, 'out/graph.json', `${JSON.stringify(found)}\n`);
    await writeText(project, 'out/graph.html', renderGraphPage(found));
    return found;
  });
}
