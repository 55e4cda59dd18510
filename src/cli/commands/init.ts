// `waylay init`: a config and a CI workflow.
import { Command, Option } from 'commander';
import { type InitOptions, init } from '../../github/init/init.js';

export const command = new Command('init')
  .description('write a config and a GitHub Actions workflow, unless they are there')
  .option('--no-workflow', 'write only the config')
  .addOption(
    new Option('--record', 'add a job that commits the marks and the ledger after each merge').conflicts('workflow'),
  )
  .action(async (options: InitOptions) => console.log((await init(process.cwd(), options)).join('\n')));
