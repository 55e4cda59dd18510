// Prisma's engine and libpq connect without Node's sockets, so the stores that they use are read from the variables.
import { currentLink, type Link } from './link.cjs';
import { parseStoreUrl } from './store-address.cjs';
import { serverKindOf } from './store-routes.cjs';
import { wrap } from './wrap.cjs';

const nativeClient = /(?:query|schema|migration)[_-]engine|\/libpq\//;

export function reportNativeClient(program: string, variables: NodeJS.Dict<string>, emit: Link['emit']): void {
  if (!nativeClient.test(program)) return;
  for (const value of Object.values(variables)) {
    const store = parseStoreUrl(value ?? '');
    const isCopied = currentLink()?.settings.data?.kinds.some((kind) => kind === serverKindOf(value ?? ''));
    if (store?.host === 'localhost' && isCopied) continue;
    if (store?.host === 'localhost') emit({ kind: 'connect', port: store.port });
    else if (store) emit({ kind: 'outside', what: `${store.host}:${store.port}` });
  }
}

export function watchNativeClients(emit: Link['emit']): void {
  wrap(process, 'dlopen', (proceed, args) => {
    reportNativeClient(String(args[1]), process.env, emit);
    return proceed(...args);
  });
}
