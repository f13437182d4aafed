// SPDX-License-Identifier: BSD-2-Clause
// Each thing that a referee asks of the student's enclaves, for the checks and for the picture.

export type Statement =
  | 'list'
  | 'header'
  | 'report'
  | 'certificate'
  | 'transcript'
  | 'quote'
  | 'deposit'
  | 'backup'
  | 'records';

/** What is wrong: who signed a statement, what it says, or its tie to the one before it. */
export type Flaw = `${Statement} ${'signer' | 'content' | 'tie'}`;

export interface Deed {
  story: string;
  /** An honest deed has none. */
  hostile?: { check: string; flaw: Flaw };
}

const honest = (story: string): Deed => ({ story });
const bad = (check: string, flaw: Flaw, story: string): Deed => ({
  story,
  hostile: { check, flaw },
});

const CLINIC = "version 2 of the clinic's service";
const SHOP = "the shop's service";
const EARLY = "version 1 of the clinic's service, while it is approved";
const FORGED = "the shop's service, with a header in the clinic's name that the shop signed";
const STRANGER = 'a header by an owner who is not on the list';
const REVOKED = "version 1 of the clinic's service, after its revocation";
const EDITED = 'a report into which Linux put its own key';
const FAKELIST = 'revoked version 1, after a list by the clinic';
const SWAPPED = "the shop's service, with the clinic's header";

/** By the names that guest/ knows them by: a group, and a subject. */
export const DEEDS = {
  'launch-clinic': honest(CLINIC),
  'launch-shop': honest(SHOP),
  'launch-early': honest(EARLY),
  'launch-forged': bad('launch', 'header signer', FORGED),
  'launch-stranger': bad('launch', 'header tie', STRANGER),
  'launch-unlisted': bad('launch', 'header tie', 'code that the provider never approved'),
  'launch-revoked': bad('revoked', 'header tie', REVOKED),

  'quote-clinic': honest(CLINIC),
  'quote-shop': honest(SHOP),
  'quote-early': honest(EARLY),
  'quote-edited': bad('forged', 'report signer', EDITED),
  'quote-forged': bad('forged', 'header signer', FORGED),
  'quote-stranger': bad('forged', 'header tie', STRANGER),
  'quote-swapped': bad('swapped', 'report tie', SWAPPED),
  'quote-disguised': bad('swapped', 'report tie', "revoked version 1, with version 2's header"),
  'quote-revoked': bad('revoked', 'header tie', REVOKED),
  'quote-dropped': bad('revoked', 'header tie', `${SHOP}, after a later list revoked it`),
  'quote-rollback': bad('lists', 'list content', 'revoked version 1, after an old list came again'),
  'quote-fakelist': bad('lists', 'list signer', FAKELIST),

  'seed-clinic': honest("the clinic's seed"),
  'seed-shop': honest("the shop's seed"),
  'seed-planted': bad('seeds', 'deposit signer', "a seed of Linux's own, in the clinic's name"),
  'seed-header': bad('seeds', 'deposit content', "the clinic's public header, sent as a deposit"),

  'key-clinic': honest(CLINIC),
  'key-bound': honest(`${CLINIC}, with a key id for that version alone`),
  'key-shop': honest(SHOP),
  'key-edited': bad('keys', 'report signer', EDITED),
  'key-forged': bad('keys', 'header signer', FORGED),
  'key-swapped': bad('keys', 'report tie', SWAPPED),
  'key-revoked': bad('keys', 'header tie', REVOKED),
  'key-fakelist': bad('keys', 'list signer', FAKELIST),
  'key-seedless': bad('keys', 'deposit content', 'a service whose seed has not arrived yet'),

  'peer-second': honest("machine B's factory"),
  'peer-third': honest('the factory of a further machine of the cloud'),
  'peer-edge': honest('the factory of a machine that was set up on the day of the last patch'),
  'peer-cuckoo': bad('signers', 'certificate signer', 'a machine that a stranger certified'),
  'peer-homemade': bad('signers', 'transcript signer', 'a transcript that the provider signed'),
  'peer-edited': bad('signers', 'quote signer', "B's quote, into which Linux put its own key"),
  'peer-borrowed': bad('links', 'transcript tie', "a stranger's machine, with B's certificate"),
  'peer-outside': bad(
    'links',
    'transcript tie',
    "a certified key in no enclave, with B's transcript",
  ),
  'peer-leaky': bad('links', 'transcript content', 'a machine whose quote enclave is other code'),
  'peer-service': bad('links', 'quote content', `${SHOP} on machine B, which is no factory`),
  'peer-lookalike': bad('links', 'quote content', "code whose identity is all but the factory's"),
  'peer-stale': bad('stale', 'quote content', "B's quote from under the list before this one"),
  'peer-unpatched': bad('stale', 'transcript content', 'a transcript from before the last patch'),
  'peer-retired': bad('stale', 'certificate tie', 'a machine that has left the cloud'),
  'peer-rollback': bad('stale', 'list content', "B's old quote, after the old list came again"),

  'data-write': honest("the clinic's service, which writes its records on machine A"),
  'data-restore': honest("the backup that machine A's factory sealed for machine B's"),
  'data-recover': honest("the clinic's service, which reads its records on machine B"),
} satisfies Record<string, Deed>;

export type DeedName = keyof typeof DEEDS;
export type Group = 'launch' | 'quote' | 'seed' | 'key' | 'peer' | 'data';

export const isDeed = (name: string): name is DeedName => Object.hasOwn(DEEDS, name);
export const deedOf = (name: DeedName): Deed => DEEDS[name];
export const groupOf = (name: DeedName): Group => name.slice(0, name.indexOf('-')) as Group;
