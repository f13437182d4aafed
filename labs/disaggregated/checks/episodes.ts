// SPDX-License-Identifier: BSD-2-Clause
// What happens to one object, from its making to its end. Each mixes honest and hostile steps.
import { EXECUTE, FABRIC_SIZE, NODES, READ, SLOTS, WRITE } from '../view/records.ts';
import { refused, tidying, type Actor, type Step } from './steps.ts';

export interface Cast {
  /** The job that makes the object, on the node that owns it. */
  maker: Actor;
  /** The same job, on the other node. */
  partner: Actor;
  /** The other job and Linux, on the owner's node and on the other. */
  strangers: [Actor, Actor, Actor, Actor];
  /** The other job, on the other node. */
  rival: Actor;
  /** No other episode comes near them. */
  base: bigint;
  size: bigint;
  words: [bigint, bigint];
  shuffle: <Item>(items: Item[]) => Item[];
}

export type Episode = (cast: Cast) => Step[];

const RW = READ | WRITE;
const NOT_THEIRS = "the object is another job's";

const lastWord = ({ base, size }: Cast): bigint => base + size - 8n;

const made = (cast: Cast): Step[] => [
  cast.maker.create(cast.base, cast.size, RW),
  cast.maker.write(cast.base, cast.words[0]),
  cast.maker.write(lastWord(cast), cast.words[1]),
];

const ended = (cast: Cast): Step[] => [
  cast.maker.read(cast.base, cast.words[0]),
  cast.maker.read(lastWord(cast), cast.words[1]),
  cast.maker.free(cast.base),
];

export const access: Episode = (cast) => {
  const { maker, partner, strangers, base, size, shuffle } = cast;
  const prying = (who: Actor): Step[] => [who.read(base), who.write(lastWord(cast), 0n)];
  return [
    ...made(cast),
    ...refused('the object is not shared with that node', ...prying(partner)),
    ...refused(NOT_THEIRS, ...shuffle(strangers).flatMap(prying)),
    ...refused('that is outside the object', maker.read(base - 8n), maker.read(base + size)),
    maker.share(base, partner.node),
    ...refused(NOT_THEIRS, ...shuffle(strangers).map((who) => who.read(base))),
    ...ended(cast),
  ];
};

export const sharing: Episode = (cast) => {
  const { maker, partner, base, words } = cast;
  const [share, unshare] = [maker.share(base, partner.node), maker.unshare(base, partner.node)];
  const shutOut = refused('the sharing has ended', partner.read(base), partner.write(base, 0n));
  return [
    ...made(cast),
    share,
    partner.read(base, words[0]),
    share,
    partner.write(base + 8n, words[1]),
    maker.read(base + 8n, words[1]),
    unshare,
    ...shutOut,
    unshare,
    ...shutOut,
    ...refused(
      'there is no such node',
      maker.share(base, NODES.length),
      maker.unshare(base, NODES.length),
    ),
    ...ended(cast),
  ];
};

export const permissions: Episode = (cast) => {
  const { maker, partner, base, size, words } = cast;
  const lacking = (...steps: Step[]) => refused('the object lacks that permission', ...steps);
  return [
    maker.create(base, size, READ),
    maker.read(base, 0n),
    ...lacking(maker.write(base, words[1]), maker.fetch(base)),
    maker.protect(base, RW),
    maker.write(base, words[0]),
    maker.share(base, partner.node),
    maker.protect(base, READ | EXECUTE),
    partner.fetch(base, words[0]),
    ...lacking(partner.write(base, words[1]), maker.write(base, words[1])),
    maker.protect(base, WRITE),
    ...lacking(partner.read(base), partner.fetch(base)),
    maker.free(base),
  ];
};

export const update: Episode = (cast) => {
  const { maker, partner, strangers, base, words, shuffle } = cast;
  const meddling = (who: Actor): Step[] => [
    who.unshare(base, partner.node),
    who.protect(base, EXECUTE),
    who.free(base),
  ];
  const rewrites = shuffle([partner, ...strangers]).map((who) => who.rewrite(base));
  return [
    ...made(cast),
    ...refused("only the owner's inspector may change an entry", ...rewrites),
    ...refused(NOT_THEIRS, ...shuffle(strangers).map((who) => who.share(base, partner.node))),
    ...refused('the other node owns the object', partner.share(base, partner.node)),
    ...refused('its maker has not shared the object', partner.read(base)),
    maker.share(base, partner.node),
    ...refused('the other node owns the object', ...meddling(partner)),
    ...refused(NOT_THEIRS, ...shuffle(strangers).flatMap(meddling)),
    partner.read(base, words[0]),
    ...ended(cast),
  ];
};

export const leftovers: Episode = (cast) => {
  const { maker, partner, rival, base, size } = cast;
  return [
    ...made(cast),
    maker.share(base, partner.node),
    maker.protect(base, READ),
    maker.read(base, cast.words[0]),
    // The entry now keeps the inspector out in three ways: by job, permission and node.
    maker.unshare(base, maker.node),
    maker.free(base),
    ...refused('the object has been freed', maker.read(base), partner.read(base), maker.free(base)),
    rival.create(base, size, RW),
    rival.read(base, 0n),
    rival.read(lastWord(cast), 0n),
    rival.free(base),
  ];
};

const badRange = (because: string, who: Actor, base: bigint, size: bigint): Step[] => [
  ...refused(because, who.create(base, size, RW)),
  tidying(who.free(base)),
];

export const overlaps: Episode = (cast) => {
  const { maker, rival, strangers, base, size, shuffle } = cast;
  const over = (from: bigint, length: bigint, who: Actor): Step[] =>
    badRange('that has bytes of another object', who, from, length);
  const beside = (from: bigint, who: Actor): Step[] => [who.create(from, 64n, RW), who.free(from)];
  const [, linux] = strangers;
  const [first = rival, second = rival, third = rival] = shuffle(strangers);
  return [
    // This leaves a free slot that would decide before the object's own.
    rival.create(base - 64n, 64n, RW),
    ...made(cast),
    rival.free(base - 64n),
    ...shuffle([
      over(base - 64n, 65n, first),
      over(base + size - 1n, 64n, second),
      over(base - 8n, size + 16n, third),
      over(base + 8n, 8n, maker),
      beside(base - 64n, linux),
      beside(base + size, rival),
    ]).flat(),
    ...ended(cast),
  ];
};

/** An inspector that takes one of these may never free it. */
export const bounds: Episode = (cast) => {
  const { rival, base } = cast;
  const [top, outside] = [FABRIC_SIZE - 64n, "that leaves the fabric's memory"];
  return [
    ...made(cast),
    rival.create(top, 64n, RW),
    rival.free(top),
    ...badRange('that is empty', rival, top, 0n),
    ...badRange(outside, rival, top, 72n),
    ...badRange(outside, rival, FABRIC_SIZE + 64n, 64n),
    ...badRange(`${outside}, though base + size wraps round`, rival, base - 64n, 2n ** 64n - 8n),
    ...ended(cast),
  ];
};

export const fullTable: Episode = ({ maker, rival, base, words }) => {
  const objects = Array.from({ length: SLOTS }, (_, at) => ({
    who: at % 2 === 0 ? maker : rival,
    at: base + 64n * BigInt(at + 1),
  }));
  return [
    ...objects.map(({ who, at }) => who.create(at, 64n, RW)),
    ...badRange('no slot is free', maker, base, 64n),
    ...objects.flatMap(({ who, at }) => [who.write(at, words[0]), who.free(at)]),
  ];
};
