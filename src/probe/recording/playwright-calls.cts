// Says what a call of the Playwright library is to a recording.

export interface Call {
  /** An action may change what a page shows. Any other call only looks. */
  readonly acts: boolean;
  /** It is likely to take away what the page shows. */
  readonly leaves?: boolean;
  readonly closes?: boolean;
  /** How reports name it. It never holds what the journey typed. */
  readonly title?: string;
}

const clicks = /^(?:click|dblclick|tap)$/;
const navigations: Record<string, string> = { reload: 'reload', goBack: 'go back', goForward: 'go forward' };
const otherActions =
  /^(?:check|uncheck|fill|type|press|selectOption|setInputFiles|dragAndDrop|drop|hover|focus|blur|dispatchEvent)$/;
const pageActions = /^(?:keyboard|mouse|touchscreen|clock|setContent$|setViewportSize$|emulateMedia$)/;
const bookkeeping = /^(?:waitForEventInfo|__waitInfo__|updateSubscription|dispose)$/;

/** `type` and `method` are those of Playwright's protocol. Undefined for a call that is no step of a journey. */
export function callOf(type: string, method: string, params: Record<string, unknown> = {}): Call | undefined {
  if (type === 'APIRequestContext') return method === 'fetch' ? { acts: true } : undefined;
  if (!/^(?:Frame|ElementHandle|Page|BrowserContext|Browser)$/.test(type) || bookkeeping.test(method)) return undefined;
  const target = targetOf(String(params.selector ?? params.source ?? ''));
  const verb = method.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  if (clicks.test(method)) return { acts: true, leaves: true, title: target || verb };
  if (method === 'goto') return { acts: true, leaves: true, title: `open ${params.url}` };
  if (method === 'close') return { acts: true, closes: true };
  if (navigations[method]) return { acts: true, leaves: true, title: navigations[method] };
  if (/^(?:press|keyboardPress)$/.test(method)) return { acts: true, leaves: true, title: `press ${params.key}` };
  if (otherActions.test(method) || pageActions.test(method)) return { acts: true, title: `${verb} ${target}`.trim() };
  return type === 'Frame' || type === 'ElementHandle' ? { acts: false } : undefined;
}

/** The name or text by which the last part of a selector finds its element, or else that part itself. */
function targetOf(selector: string): string {
  const last = selector.split(' >> ').findLast((part) => !/^(?:nth|visible|internal:describe)=/.test(part)) ?? '';
  if (!last.startsWith('internal:')) return last;
  const [, quoted, pattern] = last.match(/"((?:\\.|[^"\\])*)"|=(\/.*\/)/) ?? [];
  return quoted?.replace(/\\(.)/g, '$1') ?? pattern ?? last.replace(/^[^=]*=/, '');
}
