// SPDX-License-Identifier: BSD-2-Clause
// A lab's own events, in the form that its checks and its picture both take.
import type { EventOf } from './schema.ts';

export interface Note extends Omit<EventOf<'note'>, 'values'> {
  values: [bigint, bigint, bigint, bigint, bigint, bigint];
}

export const noteOf = (event: EventOf<'note'>): Note => ({
  ...event,
  values: event.values.map(BigInt) as Note['values'],
});
