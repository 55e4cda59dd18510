// How each part of a response is read, for each of the clients that journeys use.
import { accessOf, quoted } from './literals.js';

/** The code that reads each part, where the journey can. */
export interface Held {
  readonly status?: string;
  readonly statusText?: string;
  readonly address?: string;
  readonly header?: (name: string) => string | undefined;
  /** What `header` gives for one that is missing. */
  readonly noHeader?: null;
  /** The body, or standard output. */
  readonly text?: string;
  readonly json?: string;
  readonly errors?: string;
  readonly exit?: string;
}

/** Gives the code for a member of the result, such as `status()`, unless the journey has let go of that. */
export type Read = (member: string) => string | undefined;

const awaited = (code: string | undefined): string | undefined => code && `await ${code}`;
const byName =
  (headers: string | undefined, quote: string): Held['header'] =>
  (name) =>
    headers && headers + accessOf([name], quote);

export const playwrightResponse = (read: Read, quote: string): Held => ({
  status: read('status()'),
  statusText: read('statusText()'),
  address: read('url()'),
  header: byName(read('headers()'), quote),
  text: awaited(read('text()')),
  json: awaited(read('json()')),
});

export const supertestResponse = (read: Read, quote: string): Held => ({
  status: read('status'),
  statusText: read('res.statusMessage'),
  header: (name) => {
    const value = byName(read('headers'), quote)?.(name);
    return name === 'set-cookie' ? value && `${value}?.join()` : value;
  },
  text: read('text'),
  json: read('body'),
});

/** A body can be read only once, so it is read from a copy if the journey may want it too. */
export const fetchResponse = (read: Read, quote: string, copy: string): Held => ({
  status: read('status'),
  statusText: read('statusText'),
  address: read('url'),
  header: (name) => read(`headers.get(${quoted(name, quote)})`),
  noHeader: null,
  text: awaited(read(`${copy}text()`)),
  json: awaited(read(`${copy}json()`)),
});

/** That of axios, which parses the body if it can. */
export const dataResponse = (read: Read, quote: string): Held => ({
  status: read('status'),
  statusText: read('statusText'),
  header: byName(read('headers'), quote),
  text: read('data'),
  json: read('data'),
});

/** That of Fastify's `inject`, and of got. */
export const statusCodeResponse = (read: Read, quote: string): Held => ({
  status: read('statusCode'),
  statusText: read('statusMessage'),
  header: byName(read('headers'), quote),
  text: read('body'),
});
