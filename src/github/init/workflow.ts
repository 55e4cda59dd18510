// The text of the GitHub Actions workflow. docs/github.md says why it is safe for forks.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import type { Tooling } from './tooling.js';

export interface Setting {
  /** The project's folder in the repository. */
  readonly folder: string;
  readonly defaultBranch: string;
  readonly tooling: Tooling;
}

const expression = (text: string): string => `\${{ ${text} }}`;
const scalar = (text: string): string => stringify(text, { lineWidth: 0, blockQuote: false }).trimEnd();

export function renderWorkflow(setting: Setting): string {
  const { folder, defaultBranch, tooling } = setting;
  const waylay = tooling.programOf('waylay', 'waylay') ?? `${tooling.exec.replace('npx', 'npx --no-install')} waylay`;
  const isRoot = folder === '.';
  const token = `env:\n          GITHUB_TOKEN: ${expression('github.token')}`;
  const output = posix.join(folder, '.waylay/out');
  const map = `path: ${scalar(posix.join(folder, '.waylay/cache/map.json'))}`;
  const base = expression('github.event.pull_request.base.sha');
  return `name: ${scalar(isRoot ? 'waylay' : `waylay (${folder})`)}

on:
  # Never pull_request_target: this runs the pull request's own code, so a fork must get a read-only token.
  pull_request:
  push:
    branches:
      - ${scalar(defaultBranch.replace(/[!+]/g, '\\$&'))}

permissions: {}
${isRoot ? '' : `\ndefaults:\n  run:\n    working-directory: ${scalar(folder)}\n`}
jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: write
    concurrency:
      group: ${expression('github.workflow')}-${expression('github.event.pull_request.number')}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@v5
        with:
          # The branch itself, whose line numbers are those of the diff.
          ref: ${expression('github.event.pull_request.head.sha')}
          fetch-depth: 0
          persist-credentials: false
${setUpSteps(setting)}
      - uses: actions/cache/restore@v4
        with:
          ${map}
          key: waylay-map-${base}
          restore-keys: waylay-map-
      - name: Read the marks so far
        run: ${waylay} github sync
        continue-on-error: true
        ${token}
      - name: Break the changed lines
        # Add --fail-on survived to make survivors fail the job.
        run: ${waylay} run --budget 45m
      - name: Put the survivors on the pull request
        if: ${scalar(expression(`!cancelled() && hashFiles('${output.replaceAll("'", "''")}/report.json') != ''`))}
        run: ${waylay} github publish
        ${token}
      - uses: actions/upload-artifact@v4
        if: ${expression('!cancelled()')}
        with:
          name: waylay-report
          path: ${scalar(output)}
          include-hidden-files: true
          if-no-files-found: ignore

  verify:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
${setUpSteps(setting)}
      - name: Check that no journey has lost a kill
        run: ${waylay} verify --base "$BASE"
        env:
          BASE: ${base}

  map:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
${setUpSteps(setting)}
      - name: Map the suite, so that pull requests need not
        run: ${waylay} run --map
        # Pull requests work without a map.
        continue-on-error: true
      - uses: actions/cache/save@v4
        with:
          ${map}
          key: waylay-map-${expression('github.sha')}

  record:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
${setUpSteps(setting)}
      - name: Read the marks of the merged pull request
        run: ${waylay} github sync
        ${token}
      - name: Record the kills of what was merged
        if: ${expression('!cancelled()')}
        run: |
          git cat-file -e "$BEFORE^{commit}" || BEFORE=HEAD
          ${waylay} run --base "$BEFORE" --budget 45m
        env:
          BEFORE: ${expression('github.event.before')}
      - name: Commit the marks and the kills
        if: ${expression('!cancelled()')}
        run: |
${indent(commitScript, 10)}
        ${token}
`;
}

const commitScript = `for kept in .waylay/marks .waylay/ledger .waylay/.gitignore; do
  if [ -e "$kept" ]; then git add --all -- "$kept"; fi
done
if git diff --cached --quiet; then exit 0; fi
git config user.name 'github-actions[bot]'
git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
git commit --no-verify --message 'Record waylay marks and kills'
gh auth setup-git
for _ in 1 2 3; do
  if ! git pull --rebase --strategy-option=theirs --autostash origin "$GITHUB_REF"; then
    git rebase --abort || true
    break
  fi
  if git push --no-verify origin "HEAD:$GITHUB_REF"; then exit 0; fi
done
# A protected branch takes them only by a pull request.
branch="waylay/record-$GITHUB_RUN_ID"
git push --no-verify --force origin "HEAD:refs/heads/$branch"
gh pr create --head "$branch" --base "$GITHUB_REF_NAME" --title 'Record waylay marks and kills' --body 'From the last merge.' ||
  echo "::warning::The marks and kills are on the branch $branch. Merge it to keep them."`;

function setUpSteps({ folder, tooling }: Setting): string {
  const { root, install, nodeVersionFile } = tooling;
  const node = nodeVersionFile
    ? `node-version-file: ${scalar(nodeVersionFile)}`
    : `node-version: ${Number.parseInt(process.versions.node, 10)}`;
  const playwright =
    tooling.programOf('@playwright/test', 'playwright') ?? tooling.programOf('playwright', 'playwright');
  const steps = [
    installerStep(tooling),
    `- uses: actions/setup-node@v5\n  with:\n    ${node}\n    package-manager-cache: false`,
    tooling.installer === 'yarn' &&
      tooling.pinned &&
      '- run: npm install --global --force corepack@0.34 && corepack enable',
    `- run: ${install}${root === folder ? '' : `\n  working-directory: ${scalar(root)}`}`,
    playwright && `- run: ${playwright} install --with-deps`,
  ];
  return indent(steps.filter(Boolean).join('\n'), 6);
}

function installerStep({ installer, root, pinned, pnpmVersion }: Tooling): string | undefined {
  if (installer === 'bun') return '- uses: oven-sh/setup-bun@v2';
  const version = pinned ? `package_json_file: ${scalar(posix.join(root, 'package.json'))}` : `version: ${pnpmVersion}`;
  return installer === 'pnpm' ? `- uses: pnpm/action-setup@v4\n  with:\n    ${version}` : undefined;
}

function indent(text: string, width: number): string {
  return text.replace(/^/gm, ' '.repeat(width));
}
