// SPDX-License-Identifier: BSD-2-Clause
// How each outcome of a call is drawn. The mark tells them apart without colour.
import type { Outcome } from './traffic.ts';

export const LOOKS: Record<Outcome, { colour: string; mark: string; label: string }> = {
  hot: { colour: 'var(--enclave)', mark: 'h', label: 'by the mailbox' },
  ordinary: { colour: 'var(--linux)', mark: 'o', label: 'ordinary call' },
  refused: { colour: 'var(--keyword)', mark: 'x', label: 'lie refused' },
  fooled: { colour: 'var(--alarm)', mark: '!', label: 'lie believed' },
  waiting: { colour: 'var(--muted)', mark: '?', label: 'not back yet' },
};
