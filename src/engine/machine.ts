// What the machine has to spare. In a container that is what its limits allow, and not what the host has.

import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { sumBy } from '../base/collections.js';

/** Where Linux shows a container its own limits. */
const cgroupFolder = '/sys/fs/cgroup';

function firstOf(folder: string, ...names: string[]): string {
  const file = names.map((name) => join(folder, name)).find((path) => existsSync(path));
  return file ? readFileSync(file, 'utf8') : '';
}

/** The cores' worth of time that the container may use, under version 2 or 1 of cgroups. Node 20 does not look. */
export function cpuQuota(folder = cgroupFolder): number {
  const [quota, period] =
    `${firstOf(folder, 'cpu.max', 'cpu/cpu.cfs_quota_us')} ${firstOf(folder, 'cpu/cpu.cfs_period_us')}`
      .split(/\s+/)
      .map(Number) as [number, number];
  return quota > 0 ? quota / period : Number.POSITIVE_INFINITY;
}

export function coreCount(): number {
  return Math.min(availableParallelism(), cpuQuota());
}

function containerBusyMs(): number {
  const microseconds = firstOf(cgroupFolder, 'cpu.stat').match(/^usage_usec (\d+)/)?.[1];
  return microseconds ? Number(microseconds) / 1e3 : Number(firstOf(cgroupFolder, 'cpuacct/cpuacct.usage')) / 1e6;
}

function hostBusyMs(): number {
  return sumBy(cpus(), ({ times }) => times.user + times.nice + times.sys + times.irq);
}

/** Gives a function that says how many cores have been idle, on average, since now. */
export function watchIdleCores(): () => number {
  const busyMs = Number.isFinite(cpuQuota()) ? containerBusyMs : hostBusyMs;
  const [began, before] = [performance.now(), busyMs()];
  return () => coreCount() - (busyMs() - before) / (performance.now() - began);
}
