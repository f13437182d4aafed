// SPDX-License-Identifier: BSD-2-Clause
// From the lab's notes to the calls that they tell of, for the picture and the checks.
import type { Note } from '../../../trace/src/notes.ts';

export const TOPICS = ['hc.ask', 'hc.busy', 'hc.post', 'hc.flip', 'hc.seen', 'hc.back'];

/** As in start/mailbox.h. */
export const MAILBOX_BYTES = 128n;

/** As in guest/responder.c. */
const WAYS = ['honest', 'ordinary', 'false'] as const;

/** What the mailbox said at one moment. `offset` is that of the data, from its bytes. */
export interface Answer {
  seq: number;
  result: bigint;
  offset: bigint;
}

export interface Post extends Answer {
  digest: bigint;
  way?: (typeof WAYS)[number];
  reads: boolean;
}

export interface Call {
  seq: number;
  enclave: number;
  reads: boolean;
  size: bigint;
  digest: bigint;
  buffer: bigint;
  /** When the responder went busy, if it was so for this call. */
  busy?: number;
  /** By our responder. */
  posts: Post[];
  /** Each answer in turn, as Linux wrote it or as the relay fetched it. */
  answers: Answer[];
  back?: { seq: number; result: bigint; digest: bigint; stray: bigint; cuts: bigint };
}

const signed = (value: bigint): bigint => BigInt.asIntN(64, value);

function addTo(call: Call, { topic, seq, mode, values }: Note): void {
  const [first, second, third, fourth, fifth] = values;
  const answer = { seq, result: signed(first), offset: signed(second) };
  if (topic === 'hc.back')
    call.back = { seq, result: answer.result, digest: second, stray: third, cuts: fourth };
  // An enclave can write any topic, but not from Linux's mode.
  else if (mode === 'S' || topic === 'hc.seen') call.answers.push(answer);
  if (topic === 'hc.post' && mode === 'S')
    call.posts.push({ ...answer, digest: third, way: WAYS[Number(fourth)], reads: fifth === 0n });
}

export function trafficOf(notes: Note[]): Call[] {
  const calls: Call[] = [];
  let busy: number | undefined;
  for (const note of notes.filter(({ topic }) => TOPICS.includes(topic))) {
    const { seq, enclave, topic, mode } = note;
    const [kind, size, digest, buffer] = note.values;
    const last = calls.at(-1);
    if (topic === 'hc.ask') {
      const reads = kind === 0n;
      calls.push({ seq, enclave, reads, size, digest, buffer, busy, posts: [], answers: [] });
      busy = undefined;
    } else if (topic === 'hc.busy') busy = mode === 'S' ? seq : busy;
    else if (last && !last.back) addTo(last, note);
  }
  return calls;
}

export const hasFalseLength = ({ size }: Call, { result }: Pick<Answer, 'result'>): boolean =>
  result < -1n || result > size;

export const hasFalsePointer = ({ reads }: Call, { result, offset }: Answer): boolean =>
  reads && result > 0n && (offset < 0n || offset + result > MAILBOX_BYTES);

export const isFalse = (call: Call, answer: Answer): boolean =>
  hasFalseLength(call, answer) || hasFalsePointer(call, answer);

export type Outcome = 'waiting' | 'hot' | 'ordinary' | 'refused' | 'fooled';

export function outcomeOf(call: Call): Outcome {
  const { back, posts, answers } = call;
  if (!back) return 'waiting';
  if (back.stray > 0n || hasFalseLength(call, back)) return 'fooled';
  if (posts[0]?.way === 'ordinary') return 'ordinary';
  if (!answers.some((answer) => isFalse(call, answer))) return 'hot';
  if (back.result === -1n) return 'refused';
  // An answer may turn false after the requester has taken its copy.
  const [post] = posts;
  const tookTheTruth = post?.way === 'honest' && (!call.reads || post.digest === back.digest);
  return tookTheTruth ? 'hot' : 'fooled';
}

export const nameOf = ({ reads, size }: Call): string =>
  `${reads ? 'read' : 'write'} of ${size} bytes`;
