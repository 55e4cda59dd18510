// Says what a request in an access log counts as.
import { pathOf } from './route.js';

export interface Request {
  readonly address: string;
  readonly method?: string;
  readonly status?: number;
  readonly contentType?: string;
  readonly userAgent?: string;
}

/** A `view` could be a page that somebody saw. A `call` is any other request that worked, such as a POST. */
export type RequestKind = 'view' | 'call' | 'asset' | 'failed' | 'robot';

const assetFile =
  /\.(?:[cm]?js|css|map|png|jpe?g|gif|svg|ico|webp|avif|bmp|woff2?|[ot]tf|eot|mp[34]|m4[as]|m3u8|webm|ogg|wav|mov|wasm|webmanifest|txt|pdf|zip|gz|[jt]sx?|vue|svelte)$|\/(?:manifest\.json|sitemap[\w-]*\.xml)$/i;
const assetFolder = /^\/(?:_next|_nuxt|_astro|_app|@vite|@fs|@id|@react-refresh|cdn-cgi|\.well-known)(?:\/|$)/;
const assetType = /^(?:image|font|audio|video)\/|css|javascript|wasm/;
const dataPath = /^\/(?:api|graphql|trpc|socket\.io)(?:\/|$)|\.(?:json|xml|csv|rss|atom|data)$/i;
const robot = /bot(?:[/;)-]|$)|crawler|spider|kube-probe|health-?check|GoogleHC|pingdom|prometheus\//i;

export function isAsset(address: string): boolean {
  const path = pathOf(address);
  return assetFile.test(path) || assetFolder.test(path);
}

export function kindOf({ address, method = 'GET', status = 200, contentType, userAgent = '' }: Request): RequestKind {
  if (status < 100 || status >= 400) return 'failed';
  if (isAsset(address) || assetType.test(contentType ?? '')) return 'asset';
  // Browsers send OPTIONS before a call, and monitors send HEAD.
  if (method === 'OPTIONS' || method === 'HEAD' || robot.test(userAgent)) return 'robot';
  const isShown = (status >= 200 && status < 300) || status === 304;
  const isPage = contentType ? contentType.includes('html') : !dataPath.test(pathOf(address));
  return method === 'GET' && isShown && isPage ? 'view' : 'call';
}
