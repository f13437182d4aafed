// SPDX-License-Identifier: BSD-2-Clause
// Finds the server a port, on loopback alone unless it is told otherwise.
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { causeOf, KitError } from '../errors.ts';

export const LOOPBACK = '127.0.0.1';
export const USUAL_PORT = 8340;
const ANY_FREE_PORT = 0;

/** Returns the port. With none asked for, a busy usual port is no error. */
export async function listen(
  server: Server,
  asked: number | undefined,
  address = LOOPBACK,
  option = '--port',
): Promise<number> {
  const port = asked ?? USUAL_PORT;
  try {
    await once(server.listen(port, address), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    if (busy && asked === undefined) return listen(server, ANY_FREE_PORT, address);
    const cause = busy ? 'another program is using it' : causeOf(error);
    throw new KitError(`${option} ${port}: ${cause}. Give another port, or leave ${option} out.`);
  }
}
