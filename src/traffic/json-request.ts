// Finds the request in one entry of a JSON log. Each server has its own names for the same few fields.
import type { Request } from './requests.js';
import { isAddress } from './route.js';

/**
 * Paths of keys, in lower case and without punctuation, the most telling first. nginx's `uri` is the path after
 * rewrites, so its `request_uri` and `request` come before it.
 */
const fieldNames = {
  address: `requesturi requestpath clientrequesturi clientrequestpath reqoriginalurl requrl requesturl httprequestrequesturl
    urloriginal urlpath httpurl httptarget httppath proxypath originalurl request requestline path url uri page pathname`,
  method:
    'method requestmethod clientrequestmethod reqmethod httprequestrequestmethod httprequestmethod httpmethod proxymethod verb',
  status: `downstreamstatus edgeresponsestatus resstatuscode resstatus httprequeststatus httpresponsestatuscode httpstatuscode
    responsestatuscode responsestatus responsecode proxystatuscode statuscode httpstatus status`,
  contentType:
    'respheaderscontenttype resheaderscontenttype edgeresponsecontenttype downstreamcontenttype senthttpcontenttype',
  userAgent: `httpuseragent useragent requestheadersuseragent reqheadersuseragent requestuseragent clientrequestuseragent
    httprequestuseragent useragentoriginal`,
};

type Field = keyof typeof fieldNames;

const fields = new Map(
  Object.entries(fieldNames).flatMap(([field, names]) =>
    names.split(/\s+/).map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);
const deepest = 3;
const requestLine = /^([A-Z]+) (\S+)/;

/** Undefined for an entry that tells of no finished request, such as a line of the app's own. */
export function requestIn(entry: object): Request | undefined {
  const found: Partial<Record<Field, { rank: number; text: string }>> = {};

  function visit(holder: object, prefix: string, depth: number): void {
    for (const [key, held] of Object.entries(holder)) {
      const name = prefix + key.toLowerCase().replace(/[^a-z]/g, '');
      // Caddy gives each header as a list.
      const value = Array.isArray(held) ? held[0] : held;
      if (typeof value === 'object') {
        if (value && depth < deepest) visit(value, name, depth + 1);
        continue;
      }
      const { field, rank = 0 } = fields.get(name) ?? {};
      const text = String(value ?? '').trim();
      if (field && fits(field, text) && rank < (found[field]?.rank ?? fields.size)) found[field] = { rank, text };
    }
  }

  visit(entry, '', 1);
  if (!found.address || !found.status) return undefined;
  const [, method = found.method?.text, address = found.address.text] = found.address.text.match(requestLine) ?? [];
  return {
    address,
    method: method?.toUpperCase(),
    status: Number(found.status.text),
    contentType: found.contentType?.text,
    userAgent: found.userAgent?.text,
  };
}

function fits(field: Field, text: string): boolean {
  if (field === 'address') return isAddress(text.match(requestLine)?.[2] ?? text);
  return field === 'status' ? /^\d{1,3}$/.test(text) : text !== '' && text !== '-';
}
