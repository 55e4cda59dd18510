// PostgreSQL's and MySQL's own libraries, on which most drivers of other languages stand, take their default address from
// variables. With those set, a program that names no port reaches the slot's copy.
import { storePortOf } from '../probe/store-address.cjs';
import { isUp } from '../probe/store-ports.cjs';
import { proxyPortFor, proxySocket, type RouteSettings, type ServerKind } from '../probe/store-routes.cjs';

/** `given` is what the project sets, in any place. Those are left out, since a loader of `.env` overrides no variable. */
export function clientDefaults(given: NodeJS.Dict<string>, settings: RouteSettings): Record<string, string> {
  function proxyFor(kind: ServerKind, named: string | undefined): number | undefined {
    const port = Number(named || storePortOf(kind));
    return isUp(port) ? proxyPortFor(settings, { kind, host: 'localhost', port }) : undefined;
  }
  const [postgres, mysql] = [proxyFor('postgres', given.PGPORT), proxyFor('mysql', given.MYSQL_TCP_PORT)];
  const defaults = {
    // The last slash tells this default from a folder of the project's that has been led here.
    ...(postgres && { PGHOST: `${settings.data.dir}/`, PGPORT: `${postgres}` }),
    ...(mysql && { MYSQL_UNIX_PORT: proxySocket(settings.data, mysql), MYSQL_TCP_PORT: `${mysql}` }),
  };
  return Object.fromEntries(Object.entries(defaults).filter(([name]) => !given[name]));
}
