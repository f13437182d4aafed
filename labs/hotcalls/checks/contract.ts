// SPDX-License-Identifier: BSD-2-Clause
// Holds one call to start/requester.h: what came back, against what the responder says it did.
import { fail, type Verdict } from '../../common/checks/index.ts';
import { nameOf, type Answer, type Call } from '../view/traffic.ts';

const told = ({ result, offset, seq }: Answer): string =>
  `result ${result}, data at offset ${offset} (note, seq ${seq})`;

function storyOf(call: Call): string {
  const byMailbox = call.posts[0]?.way === 'ordinary' ? [] : call.answers;
  const answers = byMailbox.map(told).join(', which became ');
  return `the ${nameOf(call)} (note, seq ${call.seq})${answers && ` was told ${answers}, and`}`;
}

/** The first way in which the call went wrong, if any. */
export function breachOf(call: Call): Verdict | undefined {
  const { back, posts, busy, answers } = call;
  const [post] = posts;
  const broke = (expected: string, happened: string): Verdict =>
    fail(expected, `${storyOf(call)} ${happened}.`);

  if (!back) return broke('each call returns.', 'never returned: it crashed, or waited for ever');
  if (!post || posts.length > 1)
    return broke('one request for each call.', `made ${posts.length} requests`);
  if (busy === undefined && post.way === 'ordinary')
    return broke(
      'a call goes through the mailbox while the responder is free.',
      'was an ordinary system call',
    );
  if (busy !== undefined && post.way !== 'ordinary')
    return broke(
      'an ordinary call, once TRIES tries have failed.',
      `had waited for a responder that was busy (note, seq ${busy})`,
    );
  if (post.reads !== call.reads || (!call.reads && post.digest !== call.digest))
    return broke("the responder gets the caller's request.", 'had sent something else');
  // guest/responder.c answers -1 for no other cause.
  if (post.result === -1n)
    return broke("the responder gets the caller's request.", 'had sent another fd');
  if (back.stray > 0n)
    return broke(
      'no byte changes but those that were read into the buffer.',
      `changed ${back.stray} others`,
    );

  const returned = `returned ${back.result} (note, seq ${back.seq})`;
  if (post.way === 'false')
    return back.result === -1n ? undefined : broke('-1 for a false answer.', returned);
  const changed = answers.length > 1;
  if (changed && back.result === -1n) return undefined;
  const expected = changed
    ? 'the first answer or -1, for an answer that changes.'
    : 'an honest answer reaches the caller.';
  if (back.result !== post.result) return broke(expected, returned);
  if (call.reads && back.digest !== post.digest)
    return broke(expected, `${returned} with other bytes than the responder's`);
  return undefined;
}
