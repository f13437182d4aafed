// SPDX-License-Identifier: BSD-2-Clause
// Shell lines that bring up a machine of the cloud. Each service is the next enclave.
import { devicePublicKey } from '../../../backend/src/attestation/quote.ts';

/** Each boot starts two of the cloud's own enclaves, then three services, and then the referee. */
export const REFEREE = 6;

export interface Machine {
  name: 'A' | 'B';
  deviceKey: Buffer;
}

/** guest/cloud.h derives a party's keys just as the Manager derives the device's. */
const publicKeyOf = (secret: Buffer, party: string): string =>
  devicePublicKey(Buffer.concat([secret, Buffer.from(party)]));

/** `serve NAME PROGRAM ARG...` starts a measured enclave, and leaves its identity in $identity. */
export const preamble = (secret: Buffer): string[] => [
  ...['provider', 'vendor', 'clinic', 'shop'].map((name) => `${name}=${publicKeyOf(secret, name)}`),
  'serve() {',
  '  link=/tmp/$1; shift; mkfifo $link.in $link.out',
  '  identity=$(/lab/measure $link.manifest "$@") || exit',
  '  desc-run --manifest $link.manifest "$@" 3<>$link.in 4<>$link.out &',
  '  read -r started <$link.out || exit',
  '}',
];

/** They take keys from the factory whose identity is $factory, if there is one. */
export const SERVICES = [
  'serve clinic-1 /lab/service clinic-1 $clinic "$factory"',
  'serve clinic-2 /lab/service clinic-2 $clinic "$factory"',
  'serve shop-1 /lab/service shop-1 $shop "$factory"',
];

export const referee = (
  program: string,
  secret: Buffer,
  machine: Machine,
  rest: string[],
): string =>
  [
    `desc-run /lab/${program}`,
    secret.toString('hex'),
    devicePublicKey(machine.deviceKey),
    machine.name,
    ...rest,
  ].join(' ');
