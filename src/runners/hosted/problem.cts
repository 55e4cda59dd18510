// Turns whatever a test threw into text, and finds the project's own lines in a stack.
import path = require('node:path');
import util = require('node:util');

import type { Place } from '../../model/journey.js';
import type { Problem } from './protocol.cjs';

type Thrown = Partial<Record<'name' | 'message' | 'stack' | 'cause', unknown>> & { errors?: unknown[] };

const maxCauses = 3;

/** Causes are kept, since `fetch` says only there which port refused it. */
function messageOf(thrown: unknown, depth = 0): string {
  const { name, message, cause, errors } = Object(thrown) as Thrown;
  if (typeof message !== 'string') return typeof thrown === 'string' ? thrown : util.inspect(thrown);
  const own = typeof name === 'string' && name !== 'Error' ? `${name}: ${message}` : message;
  const inner = cause ?? errors?.[0];
  return inner && depth < maxCauses ? `${own}\nCaused by: ${messageOf(inner, depth + 1)}` : own;
}

export function problemOf(thrown: unknown): Problem {
  const { stack } = Object(thrown) as Thrown;
  const message = util.stripVTControlCharacters(messageOf(thrown)).slice(0, 4000);
  return { message, stack: typeof stack === 'string' ? stack : undefined };
}

function decoded(text: string): string {
  try {
    return decodeURI(text);
  } catch {
    return text;
  }
}

/** Innermost first. A runner may have made the paths relative to the project. */
export function placesIn(stack: string, dir: string): Place[] {
  const frames = stack.matchAll(/^\s+at (?:async )?(?:.*? \()?(file:\/\/)?(.+?)(?:\?.*)?:(\d+):\d+\)?(?: \{)?$/gm);
  return [...frames]
    .map(([, isUrl, file = '', line]) => ({
      file: path.relative(dir, path.resolve(dir, isUrl ? decoded(file) : file)),
      line: Number(line),
    }))
    .filter(({ file }) => !/^\.\.\/|^node:|(^|\/)node_modules\/|<anonymous>/.test(file));
}
