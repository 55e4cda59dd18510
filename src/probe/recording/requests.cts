// Begins a step wherever a journey makes a request. The server records the request itself.
import http = require('node:http');

import { wrap } from '../wrap.cjs';
import { recordedJourney } from './journey.cjs';

export function recordRequests(): void {
  const asStep: Parameters<typeof wrap>[2] = (proceed, args) => {
    recordedJourney()?.act();
    return proceed(...args);
  };
  wrap(globalThis, 'fetch', asStep);
  wrap(http.Agent.prototype, 'addRequest', asStep);
}

/** supertest sends a request only once it is awaited, when the journey's line has left the stack. */
export function recordSupertest(file: string, module: NodeJS.Module): void {
  if (!/[\\/]supertest[\\/]lib[\\/]test\.js$/.test(file)) return;
  module.exports = new Proxy(module.exports, {
    construct(target, args, newTarget) {
      recordedJourney()?.act();
      return Reflect.construct(target, args, newTarget);
    },
  });
}
