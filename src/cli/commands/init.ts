// `waylay init`: a config and a CI workflow.
import { Command } from 'commander';
import { init } from '../../github/init/init.js';

export const command = new Command('init')
  .description('write a config and a GitHub Actions workflow, unless they are there')
  .option('--no-workflow', 'write only the config')
  .action(async (options: { workflow: boolean }) => console.log((await init(process.cwd(), options)).join('\n')));
