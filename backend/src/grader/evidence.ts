// SPDX-License-Identifier: BSD-2-Clause
// Questions that checks ask of the hardware's events.
import { noteOf, type Note } from '../../../trace/src/notes.ts';
import type { EventOf } from '../../../trace/src/schema.ts';
import type { HardwareEvent } from './scenario.ts';

export type { Note };

export const PAGE = 4096n;

const [A0, A1, A2, A7] = [10, 11, 12, 17];
/** getppid, as labs/common/given/report.h uses it. */
const REPORT_CALL = 173n;

export type Refusal = EventOf<'miss' | 'deny'>;

export interface Report {
  seq: number;
  topic: string;
  values: [bigint, bigint];
}

export const hex = (value: bigint): string => `0x${value.toString(16)}`;

export const pageOf = (address: string): bigint => (BigInt(address) / PAGE) * PAGE;

export interface Call {
  seq: number;
  call: bigint;
  args: [bigint, bigint, bigint];
}

/** An enclave's system calls, from its true registers as it made each. */
export function callsOf(events: HardwareEvent[], enclave: number): Call[] {
  const calling = new Set<number>();
  const calls: Call[] = [];
  for (const event of events) {
    if (event.type === 'mode') {
      if (event.cause === 'system-call' && event.enclave === enclave) calling.add(event.hart);
      else calling.delete(event.hart);
    } else if (event.type === 'registers' && calling.delete(event.hart)) {
      const x = (index: number): bigint => BigInt(event.x[index] ?? 0);
      calls.push({ seq: event.seq, call: x(A7), args: [x(A0), x(A1), x(A2)] });
    }
  }
  return calls;
}

/** What an enclave passed to report(). */
export function reportsOf(events: HardwareEvent[], enclave: number): Report[] {
  return callsOf(events, enclave)
    .filter(({ call }) => call === REPORT_CALL)
    .map(({ seq, args: [topic, ...values] }) => ({
      seq,
      topic: String.fromCharCode(Number(topic)),
      values,
    }));
}

/** Any code in the guest can write a note, so a check says whose it trusts: an enclave's, or the device's. */
export function notesOf(events: HardwareEvent[], from: number | 'device', topic?: string): Note[] {
  return events
    .filter((event) => event.type === 'note')
    .filter(({ by, enclave }) => (by === 'device' ? from === by : from === enclave))
    .filter((event) => topic === undefined || event.topic === topic)
    .map(noteOf);
}

/** The accesses of an enclave that no ePMP entry matched, whether or not they were then allowed. */
export function refusalsOf(events: HardwareEvent[], enclave: number): Refusal[] {
  return events.filter(
    (event): event is Refusal =>
      (event.type === 'miss' || event.type === 'deny') && event.enclave === enclave,
  );
}

/** Each time that an entry was loaded which binds the page at `va`, and to which physical page. */
export function bindingsOf(events: HardwareEvent[], va: bigint): { seq: number; pa: bigint }[] {
  return events.flatMap((event) => {
    if (event.type !== 'epmp' || event.kind !== 'region') return [];
    const offset = va - BigInt(event.va);
    return offset >= 0n && offset < BigInt(event.size)
      ? [{ seq: event.seq, pa: BigInt(event.pa) + offset }]
      : [];
  });
}

/** Linux's reads and writes of that byte of the pool, through a window. */
export function touchesOf(events: HardwareEvent[], pa: bigint): EventOf<'touch'>[] {
  return events.filter(
    (event): event is EventOf<'touch'> =>
      event.type === 'touch' &&
      BigInt(event.pa) <= pa &&
      pa < BigInt(event.pa) + BigInt(event.size),
  );
}

/** Each time that a hart began to run an enclave. */
export function entriesInto(events: HardwareEvent[], enclave: number): EventOf<'mode'>[] {
  return events.filter(
    (event): event is EventOf<'mode'> =>
      event.type === 'mode' && event.to === 'U' && event.enclave === enclave,
  );
}

export function describe({ access, address, pa, seq, type }: Refusal): string {
  const outcome = type === 'deny' ? 'was denied' : 'was retried';
  return `the ${access} at ${address} led to physical ${pa} and ${outcome} (${type}, seq ${seq})`;
}
