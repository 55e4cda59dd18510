// The text of the GitHub Actions workflow. docs/github.md says why it is safe for forks.
import { posix } from 'node:path';
import { Document, isCollection, visit } from 'yaml';
import { recordSteps } from './record-job.js';
import { expression, type JobSetUp, type Step, type Variables } from './steps.js';

export interface WorkflowOptions {
  /** The project's folder in the repository. */
  readonly folder: string;
  readonly defaultBranch: string;
  /** The command that runs the project's own copy. */
  readonly waylay: string;
  readonly setUp: JobSetUp;
  readonly isEnterpriseServer: boolean;
  /** Whether to add the one job that can write code. */
  readonly record: boolean;
}

const header = ` Never change pull_request to pull_request_target: this runs the pull request's own code, so a fork must get a
 read-only token. To make survivors fail the job, add --fail-on survived to the step "Break the changed lines".`;

export function renderWorkflow(options: WorkflowOptions): string {
  const { folder, defaultBranch, waylay, setUp } = options;
  const map = posix.join(folder, '.waylay/cache/map.json');
  const wholeHistory = { 'fetch-depth': 0 };

  function job(event: string, keys: Variables & { permissions?: Variables }, checkout: Variables, steps: Step[]) {
    const inputs = { ...setUp.checkout, ...checkout, 'persist-credentials': false };
    return {
      if: `github.event_name == '${event}'`,
      ...setUp.job,
      'timeout-minutes': 60,
      ...keys,
      permissions: { ...setUp.permissions, contents: 'read', ...keys.permissions },
      steps: [{ uses: 'actions/checkout@v5', with: inputs }, ...setUp.steps, ...steps],
    };
  }

  const group = `${expression('github.workflow')}-${expression('github.event.pull_request.number')}`;
  const review = job(
    'pull_request',
    { permissions: { 'pull-requests': 'write' }, concurrency: { group, 'cancel-in-progress': true } },
    // The branch itself, and not its merge with the base, has the line numbers of the diff.
    { ref: expression('github.event.pull_request.head.sha'), ...wholeHistory },
    reviewSteps(options, map),
  );
  // The event's base.sha can be older than the commit that the checked-out merge was made from. The branch never is.
  const run = `${waylay} verify --base "origin/$GITHUB_BASE_REF"`;
  const verify = job('pull_request', {}, wholeHistory, [
    { name: 'Check that no journey has lost a kill', run, env: setUp.env },
  ]);
  const storeMap = job('push', {}, {}, [
    {
      name: 'Map the suite, so that pull requests need not',
      run: `${waylay} run --map`,
      env: setUp.env,
      'continue-on-error': true,
    },
    { uses: 'actions/cache/save@v4', with: { path: map, key: `waylay-map-${expression('github.sha')}` } },
  ]);
  const permissions = { contents: 'write', 'pull-requests': 'read' };
  const record = options.record
    ? job('push', { permissions }, wholeHistory, recordSteps(waylay, setUp.env))
    : undefined;

  return toYaml({
    name: folder === '.' ? 'waylay' : `waylay (${folder})`,
    on: { pull_request: null, push: { branches: [defaultBranch.replace(/[!+]/g, '\\$&')] } },
    permissions: {},
    defaults: folder === '.' ? undefined : { run: { 'working-directory': folder } },
    jobs: { review, verify, map: storeMap, record },
  });
}

function reviewSteps({ folder, waylay, setUp, isEnterpriseServer }: WorkflowOptions, map: string): Step[] {
  const token = { GITHUB_TOKEN: expression('github.token') };
  const output = posix.join(folder, '.waylay/out');
  const key = `waylay-map-${expression('github.event.pull_request.base.sha')}`;
  const notEnterpriseServer = "(github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com'))";
  return [
    { uses: 'actions/cache/restore@v4', with: { path: map, key, 'restore-keys': 'waylay-map-' } },
    { name: 'Read the marks so far', run: `${waylay} github sync`, 'continue-on-error': true, env: token },
    { name: 'Break the changed lines', run: `${waylay} run --budget 45m`, env: setUp.env },
    {
      name: 'Put the survivors on the pull request',
      if: expression(`!cancelled() && hashFiles('${output.replaceAll("'", "''")}/report.json') != ''`),
      run: `${waylay} github publish`,
      env: token,
    },
    {
      // Enterprise Server has no v4, and github.com fails a job that names v3, even in a step that it would skip.
      uses: `actions/upload-artifact@${isEnterpriseServer ? 'v3-node20' : 'v4'}`,
      if: expression(isEnterpriseServer ? '!cancelled()' : `!cancelled() && ${notEnterpriseServer}`),
      with: {
        name: 'waylay-report',
        path: output,
        'include-hidden-files': isEnterpriseServer ? undefined : true,
        'if-no-files-found': 'ignore',
      },
    },
  ];
}

/** With a blank line before each top key and each job, and no empty `env`. */
function toYaml(workflow: object): string {
  const document = new Document(workflow, { aliasDuplicateObjects: false });
  document.commentBefore = header;
  visit(document, {
    Pair(index, { key, value }, path) {
      if (String(key) === 'env' && isCollection(value) && value.items.length === 0) return visit.REMOVE;
      const isSpaced = path.length === 2 || path.at(-1) === document.get('jobs');
      Object.assign(key as object, { spaceBefore: isSpaced && index !== 0 });
      return undefined;
    },
  });
  return document.toString({ lineWidth: 0, nullStr: '' });
}
