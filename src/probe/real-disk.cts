// The functions of `fs` for waylay's own files. They reach the disk whatever an app or a test has put in its place.
import fs = require('node:fs');

import { wrap } from './wrap.cjs';

/** mock-fs replaces the layer below `fs`, and sends every call there to its mock for as long as this is set. */
let binding: { _mockedBinding?: object } | undefined;

// Asking for that layer is deprecated, so this waits until something else does.
wrap(process, 'binding', (proceed, [name]) => {
  const given = proceed(name) as typeof binding;
  if (name === 'fs') binding = given;
  return given;
});

function unmocked<Call extends (...args: never[]) => unknown>(call: Call): Call {
  return ((...args) => {
    const mock = binding?._mockedBinding;
    if (!binding || !mock) return call(...args);
    binding._mockedBinding = undefined;
    try {
      return call(...args);
    } finally {
      binding._mockedBinding = mock;
    }
  }) as Call;
}

// Taken now, before the probe wraps them or a test replaces them with fakes.
export const appendFileSync = unmocked(fs.appendFileSync);
export const existsSync = unmocked(fs.existsSync);
export const fstatSync = unmocked(fs.fstatSync);
export const openSync = unmocked(fs.openSync);
export const readFileSync = unmocked(fs.readFileSync);
export const readlinkSync = unmocked(fs.readlinkSync);
export const readSync = unmocked(fs.readSync);
export const rmSync = unmocked(fs.rmSync);
export const symlinkSync = unmocked(fs.symlinkSync);
export const writeFileSync = unmocked(fs.writeFileSync);
export const writeSync = unmocked(fs.writeSync);
