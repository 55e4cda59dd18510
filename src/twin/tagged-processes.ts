// Finds and ends the processes that waylay started, by a tag in their environment, even those that left their group.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';

export const tagVariable = 'WAYLAY_PROCESS';

interface Running {
  readonly pid: number;
  readonly parent: number;
  readonly environment: string;
}

function fromProc(): Running[] {
  return readdirSync('/proc').flatMap((name) => {
    if (!/^\d+$/.test(name)) return [];
    try {
      const stat = readFileSync(`/proc/${name}/stat`, 'latin1');
      const [state, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      if (state === 'Z') return [];
      return {
        pid: Number(name),
        parent: Number(parent),
        environment: readFileSync(`/proc/${name}/environ`, 'latin1'),
      };
    } catch {
      return []; // It has ended, or is somebody else's.
    }
  });
}

function fromPs(): Running[] {
  const listing = execFileSync('ps', ['-xEww', '-o', 'pid=,ppid=,command='], {
    encoding: 'latin1',
    maxBuffer: 2 ** 28,
  });
  return [...listing.matchAll(/^\s*(\d+)\s+(\d+)(.*)$/gm)].map(([, pid, parent, environment = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    environment,
  }));
}

/** The processes whose tag starts with `prefix`, and their descendants. */
export function findTagged(prefix: string): Running[] {
  const running = existsSync('/proc/self/environ') ? fromProc() : fromPs();
  const found = new Set(
    running.filter((one) => one.environment.includes(`${tagVariable}=${prefix}`)).map((one) => one.pid),
  );
  for (const pid of found) for (const one of running) if (one.parent === pid) found.add(one.pid);
  return running.filter(({ pid }) => found.has(pid));
}

/** A negative id names a process group. */
export function signal(id: number, name: NodeJS.Signals): void {
  try {
    process.kill(id, name);
  } catch {
    // It has ended by itself.
  }
}

/** Returns once they are gone, and with them their ports. */
export async function killTagged(prefix: string): Promise<void> {
  for (let round = 0; round < 200; round++) {
    const found = findTagged(prefix);
    if (found.length === 0) return;
    // All are frozen first: a shell that saw its child die would go on to its next command.
    for (const name of ['SIGSTOP', 'SIGKILL'] as const) for (const { pid } of found) signal(pid, name);
    await pause(10);
  }
}

/**
 * Ends children before their parents, so that each is reaped at once. An orphan can stay a zombie for long, and a
 * lock file that names it, as dev servers keep, would still look held.
 */
export async function killChildrenFirst(prefix: string): Promise<void> {
  for (let left = findTagged(prefix); left.length > 0; ) {
    const leaves = left.filter(({ pid }) => !left.some(({ parent }) => parent === pid));
    for (const { pid } of leaves) signal(pid, 'SIGKILL');
    for (let polls = 0; polls < 100 && leaves.some(({ pid }) => exists(pid)); polls++) await pause(3);
    left = left.filter((one) => !leaves.includes(one));
  }
}

export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
