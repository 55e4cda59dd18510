// `waylay github`: survivors to the pull request, and marks back from it.
import { Command, InvalidArgumentError } from 'commander';
import { WaylayError } from '../../base/errors.js';
import { type AddressFlags, findAddress } from '../../github/address.js';
import { connect, hasStatus } from '../../github/client.js';
import { publish } from '../../github/publish.js';
import { findPullRequests, type PullRequest } from '../../github/pull-request.js';
import { sync } from '../../github/sync.js';
import { readOnlyNote, renderPublication, renderSync } from '../../github/terminal.js';
import { openProject, type Project } from '../../project/project.js';
import { readReport } from '../../report/read.js';
import { wholeNumber } from '../options.js';

export const command = new Command('github').description('put survivors on a pull request, and read the marks back');

function subcommand(name: string): Command {
  return command
    .command(name)
    .option('--pr <number>', "the pull request (default: the workflow's, else that of HEAD)", wholeNumber(1, 2 ** 31))
    .option('--repo <owner/name>', "the repository (default: the workflow's, else the origin remote)");
}

async function pullRequestsFor(project: Project, flags: AddressFlags): Promise<PullRequest[]> {
  const address = await findAddress(project, flags);
  return findPullRequests(project, connect(address, console.error), address);
}

function webAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError('Give an address that starts with https://.');
  if (url.username || url.password)
    throw new InvalidArgumentError('It would be posted, so leave out the name and password.');
  return url;
}

subcommand('publish')
  .description("comment on the last run's survivors, and post or update its summary")
  .option(
    '--report-url <url>',
    "where you have put the run's report.html, so that each survivor links to it",
    webAddress,
  )
  .action(async (flags: AddressFlags & { readonly reportUrl?: URL }) => {
    const project = await openProject();
    const report = readReport(project);
    // It would take down the comments on the other shards' survivors.
    if (report.shard) throw new WaylayError('The last run was only one shard.', 'Run `npx waylay merge DIR…` first.');
    const pulls = await pullRequestsFor(project, flags);
    const [pull] = pulls;
    if (!pull || pulls.length > 1) {
      throw new WaylayError(
        `HEAD is in ${pull ? 'several pull requests' : 'no pull request'}.`,
        'Name one with --pr NUMBER.',
      );
    }
    try {
      console.log(renderPublication(pull.number, await publish(project, report, pull, flags.reportUrl)));
    } catch (error) {
      if (!hasStatus(error, 403) || !error.wasWrite) throw error;
      console.log(`${error.message}\n${readOnlyNote}`);
    }
  });

subcommand('sync')
  .description('write the marks that people with write access gave on the pull request')
  .action(async (flags: AddressFlags) => {
    const project = await openProject();
    const pulls = await pullRequestsFor(project, flags);
    if (pulls.length === 0) console.log('HEAD is in no pull request, so there are no marks to read. --pr names one.');
    for (const pull of pulls) console.log(renderSync(pull.number, await sync(project, pull)));
  });
