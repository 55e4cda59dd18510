// What an audit of the whole shop costs, in plain runs of its suite.
import { shell } from '../../test/support/processes.js';
import { checkOut } from '../../test/support/projects.js';
import { timedWithUsage } from './own-usage.js';
import { copyOf } from './subject.js';
import { printRatio, timed } from './timing.js';

export async function auditOfShop(): Promise<void> {
  const shop = checkOut('shop');
  const plain = await timed('plain run', () => shell(copyOf(shop), 'npx playwright test'));
  const audit = await timedWithUsage('audit', shop, ['audit']);
  console.log(audit.stdout.trim().split('\n').slice(-8).join('\n'));
  printRatio(audit, plain, '30 or less');
}
