// Listens for a twin's connections to database servers. Each port stands for the server for which a process took it.
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { addressOf, defaultHost, proxySocket, type Route, routeAt } from '../probe/store-routes.cjs';

const sparePorts = 8;

export class StoreProxy {
  readonly ports: number[] = [];
  readonly #servers: Server[] = [];
  readonly #clients = new Set<Socket>();

  constructor(
    private readonly dir: string,
    private readonly serve: (client: Socket, route: Route) => void,
  ) {}

  get isInUse(): boolean {
    return this.#clients.size > 0;
  }

  /** Opens ports until `spare` are free. Resolves to whether it opened any. */
  async addSparePorts(spare = sparePorts): Promise<boolean> {
    const missing = spare - this.ports.filter((port) => !routeAt({ dir: this.dir }, port)).length;
    for (let opened = 0; opened < missing; opened++) {
      const tcp = this.#listen(() => port, false).listen(0, '127.0.0.1');
      await once(tcp, 'listening');
      const { port } = tcp.address() as AddressInfo;
      await once(this.#listen(() => port, true).listen(proxySocket({ dir: this.dir }, port)), 'listening');
      this.ports.push(port);
    }
    return missing > 0;
  }

  disconnect(): void {
    for (const client of this.#clients) client.destroy();
  }

  close(): void {
    this.disconnect();
    for (const server of this.#servers) server.close();
  }

  #listen(port: () => number, isPrivate: boolean): Server {
    const server = createServer({ noDelay: true }, (client) => {
      this.#clients.add(client);
      client.on('error', () => {}).once('close', () => this.#clients.delete(client));
      const address = routeAt({ dir: this.dir }, port());
      // A server trusts whoever reaches its socket to be this user, and any user can reach a port.
      if (address && (isPrivate || address.port > 0)) this.serve(client, isPrivate ? overSocket(address) : address);
      else client.destroy();
    });
    this.#servers.push(server.unref());
    return server;
  }
}

/** A client that was given no host would have used the server's own socket, where it may need no password. */
function overSocket(route: Route): Route {
  return route.kind && route.port ? addressOf(route.kind, defaultHost(route.kind, route.port), route.port) : route;
}
