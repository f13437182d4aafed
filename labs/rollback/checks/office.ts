// SPDX-License-Identifier: BSD-2-Clause
// Starts guest/office.c, and reads its notes.
import { devicePublicKey, deviceKeyFor } from '../../../backend/src/attestation/quote.ts';
import { notesOf, type Evidence } from '../../common/checks/index.ts';
import { askedIn, type Asked } from '../view/errands.ts';

/** Shell lines that end once the office, which is the next enclave, has measured `program`. */
export const startOffice = (
  half: 'attack' | 'defence',
  seed: Buffer,
  folder: string,
  program: string,
  releases: string[],
): string =>
  [
    `mkdir ${folder} && cd ${folder} && mkfifo office.in office.out || exit`,
    `desc-run /lab/office ${half} ${devicePublicKey(deviceKeyFor(seed))} ${program} ${releases.join(' ')} 3<>office.in 4<>office.out &`,
    'read -r started <office.out',
  ].join('\n');

export const errandsOf = ({ events }: Evidence, office: number): Asked[] =>
  notesOf(events, office).flatMap((note) => askedIn(note) ?? []);

export const cited = ({ told, seq }: Asked): string => `${told} (note, seq ${seq}).`;
