// SPDX-License-Identifier: BSD-2-Clause
// Shell lines that start the services of start/protocol.h. Each is the next enclave.
import { devicePublicKey, deviceKeyFor } from '../../../backend/src/attestation/quote.ts';

export const preamble = (seed: Buffer): string =>
  [
    `device=${devicePublicKey(deviceKeyFor(seed))}`,
    'read -r identity </lab/analyst.identity; export identity',
    'serve() {',
    '  link=/tmp/$1; shift; mkfifo $link.in $link.out',
    '  desc-run "$@" 3<>$link.in 4<>$link.out &',
    '  read -r started <$link.out',
    '}',
  ].join('\n');

export const ANALYST = 'serve analyst --manifest /lab/analyst.manifest /lab/analyst';
