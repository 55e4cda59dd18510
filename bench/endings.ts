// Times how long the shop's servers and browsers outlive Ctrl-C, and SIGKILL of waylay, at several points of a run.
//
//   npm run bench -- endings
import { setTimeout as pause } from 'node:timers/promises';
import { findTagged } from '../src/twin/tagged-processes.js';
import { checkOut } from '../test/support/projects.js';
import { startWaylay } from '../test/support/waylay.js';

const limitSeconds = 5;
const project = checkOut('shop');

for (const signal of ['SIGINT', 'SIGKILL'] as const) {
  for (const afterSeconds of [1, 6, 20]) {
    const running = startWaylay(project, ['run', '--base', 'main', '--no-cache'], { detached: true });
    const twins = (): number => findTagged(`waylay-run-${running.child.pid}-`).length;
    await running.printed(/Building and starting/);
    await pause(afterSeconds * 1000);
    const [processes, began] = [twins(), performance.now()];
    if (signal === 'SIGINT') running.signalGroup(signal);
    else running.child.kill(signal);
    await running.finished;
    const seconds = (): number => (performance.now() - began) / 1000;
    while (twins() > 0 && seconds() < 60) await pause(20);
    console.log(`${signal} after ${afterSeconds} s: ${processes} processes ended in ${seconds().toFixed(2)} s`);
    if (seconds() > limitSeconds) process.exitCode = 1;
  }
}
