// SPDX-License-Identifier: BSD-2-Clause
// The office's notes, in words. The orders of these lists are those of start/errands.h.
import type { Note } from '../../../trace/src/notes.ts';

export const ASKED = 'rb-ask';

const WORDS = {
  OWNER_GRANTS: ['owner', 'lets the edge sign'],
  OWNER_REVOKES: ['owner', 'bars the edge'],
  OWNER_APPROVES: ['owner', 'approves its latest list'],
  SHOP_GIVES_SHARE: ['shop', 'offers its share'],
  SHOP_REPLACES_KEY: ['shop', 'asks for a new key'],
  SHOP_SIGNS: ['shop', 'asks for a signature'],
  EDGE_REPLACES_KEY: ['edge', 'asks for a new key of its own'],
  EDGE_SIGNS: ['edge', "asks for a signature by the shop's key"],
  EDGE_APPROVES: ['edge', 'approves a list, as if it were the owner'],
  OWNER_LISTS_IMPOSTOR: ['owner', 'lists an impostor as the shop'],
  IMPOSTOR_GIVES_SHARE: ['impostor', 'offers a made-up share'],
  IMPOSTOR_SIGNS: ['impostor', "asks for a signature by the shop's key"],
} as const;

export type Errand = keyof typeof WORDS;
export type Caller = (typeof WORDS)[Errand][0];
export const ERRANDS = Object.keys(WORDS) as Errand[];

export const OUTCOMES = [
  'DONE',
  'REFUSED',
  'UNANSWERED',
  'UNTRUSTED',
  'STALE',
  'WRONG',
  'BREACH',
  'DECLINED',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const STATUSES = ['OK', 'FORBIDDEN', 'NOT_APPROVED', 'WRONG_VERSION', 'NO_KEY'];

export interface Asked {
  seq: number;
  errand: Errand;
  caller: Caller;
  outcome: Outcome;
  /** What was asked and how it ended, as a clause. */
  told: string;
}

function endingOf(errand: Errand, outcome: Outcome, { values }: Note): string {
  const [, , status, revision, least, key] = values;
  const signed = key === 0n ? '' : `, signed with key ${key}`;
  const counted = /SIGNS|KEY/.test(errand) ? `, at revision ${revision}` : '';
  return {
    DONE: `done${signed}${counted}`,
    REFUSED: `the service refuses with ${STATUSES[Number(status)] ?? status}`,
    UNANSWERED: 'no answer comes',
    UNTRUSTED: 'it does not accept this software, and sends nothing',
    STALE: `it gets revision ${revision}, expects at least ${least}, and rejects the reply`,
    WRONG: errand.endsWith('KEY') ? 'the key is not new' : 'the signature is no good',
    BREACH:
      errand === 'SHOP_SIGNS'
        ? `it takes one by the retired key ${key}${counted}`
        : `it gets one, by key ${key}, though it has no right to`,
    DECLINED: 'the office declines this errand',
  }[outcome];
}

export function askedIn(note: Note): Asked | undefined {
  const [errand, outcome] = [ERRANDS[Number(note.values[0])], OUTCOMES[Number(note.values[1])]];
  if (note.topic !== ASKED || errand === undefined || outcome === undefined) return undefined;
  const [caller, deed] = WORDS[errand];
  const told = `the ${caller} ${deed}: ${endingOf(errand, outcome, note)}`;
  return { seq: note.seq, errand, caller, outcome, told };
}
