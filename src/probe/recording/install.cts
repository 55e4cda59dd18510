// Makes a Node process ready to be recorded.
import path = require('node:path');

import type { Link } from '../link.cjs';
import type { Callers } from '../request-tags.cjs';
import { recordCommands } from './commands.cjs';
import { beginRecording } from './journey.cjs';
import { recordRequests } from './requests.cjs';
import { recordResponses } from './responses.cjs';

export function installRecording(link: Link, callers: Callers): void {
  recordResponses(link, callers);
  recordRequests();
  recordCommands();

  // Under the command runner, nothing marks a journey from inside. The first script of the project stands for it.
  const { WAYLAY_COMMAND_DIR: dir } = process.env;
  const script = process.argv[1] ?? '';
  if (!dir || !script.startsWith(dir + path.sep) || script.includes('/node_modules/')) return;
  delete process.env.WAYLAY_COMMAND_DIR;
  beginRecording(undefined, script);
}
