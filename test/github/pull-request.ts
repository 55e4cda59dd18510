// A pull request on the local GitHub, with real mutants whose verdicts a test chooses.
import { connect } from '../../src/github/client.js';
import { publish } from '../../src/github/publish.js';
import { PullRequest } from '../../src/github/pull-request.js';
import { sync } from '../../src/github/sync.js';
import { list } from '../../src/jobs/list.js';
import { placeOf } from '../../src/model/mutant.js';
import type { Report } from '../../src/model/report.js';
import type { Verdict } from '../../src/model/verdict.js';
import { reviewing } from '../feedback/reviewing.js';
import { reportOf, survived } from '../report/samples.js';
import type { Files } from '../support/index.js';
import { localGitHub } from './local-github.js';

/** A report of every line of the project. The mutants that `verdicts` does not place have survived. */
export async function judge(cwd: string, verdicts: Record<string, Verdict> = {}): Promise<Report> {
  const { files } = await list({ cwd, all: true });
  return reportOf(
    files.map((file) => ({
      ...file,
      mutants: file.mutants.map((mutant) =>
        mutant.verdict.kind === 'suppressed' ? mutant : { ...mutant, verdict: verdicts[placeOf(mutant)] ?? survived },
      ),
    })),
  );
}

export async function pullRequest(change: Files, base: Files = {}, folder = '.') {
  const repository = reviewing(base);
  repository.git('switch', '--create', 'change');
  repository.commit(change);
  const project = await repository.open(folder);
  const github = await localGitHub(repository.dir);
  const address = { apiUrl: github.url, token: 'secret', owner: 'acme', repo: 'shop' };
  const waits: string[] = [];
  const pull = () =>
    new PullRequest(
      connect(address, (note) => waits.push(note)),
      address,
      7,
      folder,
    );
  return {
    ...repository,
    github,
    waits,
    env: { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'secret', GITHUB_REPOSITORY: 'acme/shop' },
    publish: async (report?: Report) => publish(project, report ?? (await judge(project.dir)), pull()),
    sync: () => sync(project, pull()),
    places: () => github.lineComments.flatMap(({ path, line }) => (line ? `${path}:${line}` : [])),
  };
}

export const calls = (length: number, name = 'pay') => Array.from({ length }, (_, n) => `${name}(a${n});\n`).join('');
