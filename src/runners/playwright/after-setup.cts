// The last global set-up, added where projects have servers of their own: Playwright starts those at this point.
import { awaitServers } from './main-link.cjs';

export = (): Promise<void> => awaitServers();
