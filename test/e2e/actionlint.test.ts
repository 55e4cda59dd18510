import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { layouts, withOwnJob, workflowOf } from '../github/workflows.js';

const projects = { ...layouts, 'a project with its own job': [withOwnJob, 'web'] as const };

// bench/setup installs actionlint. It sets the variable only outside CI, on a machine that has no way to.
it.skipIf(process.env.SKIP_ACTIONLINT).each(Object.entries(projects))(
  'actionlint passes the workflow for %s',
  async (_, [files, folder]) => {
    const { file } = await workflowOf(files, folder);
    const { error, stdout, status } = spawnSync('actionlint', [file], { encoding: 'utf8' });
    expect({ error, stdout, status }).toEqual({ stdout: '', status: 0 });
  },
);
