// SPDX-License-Identifier: BSD-2-Clause
// The statements that each kind of request rests on, from the root of trust down.
import type { Group, Statement } from './deeds.ts';

export interface Link {
  statement: Statement;
  signer: string;
  says: string;
  /** What it must share with the link above it. */
  tie?: string;
  /** In the place of "signs". */
  verb?: string;
}

export interface Chain {
  links: Link[];
  enclave: string;
  gives: string;
}

const LIST: Link = { statement: 'list', signer: 'Provider', says: 'whom it trusts today' };
const HEADER: Link = {
  statement: 'header',
  signer: 'Owner',
  says: 'this code is mine',
  tie: 'owner known, code approved',
};
const REPORT: Link = {
  statement: 'report',
  signer: 'Manager',
  says: 'this code is asking',
  tie: 'the same identity',
};
const DEPOSIT: Link = { statement: 'deposit', signer: 'Owner', says: 'this is my secret seed' };

export const CHAINS: Record<Group, Chain> = {
  launch: { links: [LIST, HEADER], enclave: 'Launch enclave', gives: 'a token' },
  quote: { links: [LIST, HEADER, REPORT], enclave: 'Quote enclave', gives: 'a quote' },
  seed: { links: [DEPOSIT], enclave: 'Key factory', gives: 'a place' },
  key: { links: [LIST, HEADER, REPORT, DEPOSIT], enclave: 'Key factory', gives: 'a key' },
  peer: {
    links: [
      LIST,
      { statement: 'certificate', signer: 'Provider', says: 'my machine', tie: 'not retired' },
      {
        statement: 'transcript',
        signer: 'Vendor',
        says: 'true quote enclave, patched',
        tie: 'the same attestation key',
      },
      {
        statement: 'quote',
        signer: 'Attestation key',
        says: 'a factory, under this list',
        tie: 'that key signs',
      },
    ],
    enclave: 'Key factory',
    gives: 'all seeds',
  },
  data: {
    links: [
      DEPOSIT,
      {
        statement: 'backup',
        signer: 'Factory on A',
        verb: 'seals',
        says: "for B's factory alone",
        tie: 'the same seed',
      },
      {
        statement: 'records',
        signer: 'Service',
        verb: 'seals',
        says: "the clinic's data",
        tie: 'keys from that seed',
      },
    ],
    enclave: 'Key factory',
    gives: 'the data',
  },
};
