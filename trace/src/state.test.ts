// SPDX-License-Identifier: BSD-2-Clause
import fc from 'fast-check';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { desc, readTrace, scratch } from '../../tests/support/desc.ts';
import { anyEvent, BOARD } from '../../tests/support/events.ts';
import type { TraceEvent } from './schema.ts';
import { initialState, reduce, type MachineState } from './state.ts';
import { KEPT } from './state/limits.ts';
import { ownerOf } from './state/regions.ts';
import { bytesTouched } from './state/windows.ts';

const hex = (value: number) => `0x${value.toString(16)}`;

function run(events: object[], state = initialState()): MachineState {
  for (const event of events) reduce(state, { seq: 0, time: 0, hart: 0, ...event } as TraceEvent);
  return state;
}

const anyEvents = fc.array(anyEvent, { maxLength: 300, size: 'max' });

test('a copy of the state, sent as JSON, reduces on to the same state', () => {
  fc.assert(
    fc.property(anyEvents, anyEvents, (first, rest) => {
      const copy = JSON.parse(JSON.stringify(run([BOARD, ...first])));
      expect(run(rest, copy)).toEqual(run([BOARD, ...first, ...rest]));
    }),
  );
});

test('a second machine event leaves nothing of the first machine', () => {
  fc.assert(
    fc.property(anyEvents, anyEvents, (before, after) => {
      expect(run([BOARD, ...before, BOARD, ...after])).toEqual(run([BOARD, ...after]));
    }),
  );
});

test('each hart has the mode, the count and the entries of its own events', () => {
  fc.assert(
    fc.property(anyEvents, (events) => {
      for (const [index, hart] of run([BOARD, ...events]).harts.entries()) {
        const own = events.filter((event) => event.hart === index);
        const switches = own.filter((event) => event.type === 'mode');
        expect(hart.mode).toBe(switches.at(-1)?.to ?? 'M');
        expect(hart.switchCount).toBe(switches.length);
        expect(hart.lastSwitch).toEqual(switches.at(-1) ?? null);
        for (const [slot, entry] of hart.entries.entries()) {
          const last = own
            .filter((event) => event.type === 'epmp')
            .findLast((event) => event.index === slot);
          if (last === undefined || last.kind === 'off') expect(entry?.revoked ?? true).toBe(true);
          else
            expect(entry).toMatchObject({
              kind: last.kind,
              va: last.va,
              pa: last.pa,
              size: last.size,
              perms: last.perms,
              revoked: false,
            });
        }
      }
    }),
  );
});

test('firmware that opens things and never closes them cannot grow the state', () => {
  const state = run([BOARD]);
  const sizeAfter = (from: number, to: number) => {
    for (let id = from; id < to; id++) {
      const of = { enclave: id, thread: id, name: String(id), va: hex(id), pa: hex(id), size: 1 };
      run(
        [
          { ...of, type: 'enclave', id, state: id % 2 ? 'created' : 'destroyed' },
          { ...of, type: 'region', change: 'back' },
          { ...of, type: 'syscall', handling: 'unsupported' },
          { ...of, type: 'share', window: id },
          { ...of, type: 'mode', from: 'M', to: 'U' },
          { ...of, type: 'deny' },
        ].filter(({ type }) => type !== 'enclave' || id % 16 < 2),
        state,
      );
    }
    return JSON.stringify(state).length;
  };
  // The first round fills even the longest list. Every id has six digits, so sizes compare.
  const full = sizeAfter(100_000, 100_000 + KEPT.regions);
  expect(sizeAfter(200_000, 200_000 + KEPT.regions / 2)).toBeLessThan(full * 1.001);
});

test("a page's owner is what a table of every page says", () => {
  const change = fc.record({
    enclave: fc.constantFrom(1, 2),
    change: fc.constantFrom('back', 'unmap', 'discard', 'protect'),
    va: fc.nat(20),
    size: fc.integer({ min: 1, max: 8 }),
    bank: fc.nat(1),
  });
  fc.assert(
    fc.property(fc.array(change, { size: 'medium' }), (changes) => {
      const state = run([BOARD]);
      const pages = new Map<string, number>();
      for (const { enclave, change, va, size, bank } of changes) {
        const pa = change === 'back' ? 100 * enclave + 50 * bank + va : 0;
        run([{ type: 'region', enclave, change, va: hex(va), pa: hex(pa), size }], state);
        for (let page = 0; page < size; page++) {
          if (change === 'back') pages.set(`${enclave}:${va + page}`, pa + page);
          else if (change !== 'protect') pages.delete(`${enclave}:${va + page}`);
        }
      }
      const found = new Map<string, number>();
      for (let pa = 0; pa < 300; pa++) {
        const owner = ownerOf(state, pa);
        if (owner) found.set(`${owner.enclave}:${owner.va}`, pa);
      }
      expect(found).toEqual(pages);
    }),
  );
});

test("a window counts each touched byte once, in its own direction and its own enclave's pages", () => {
  const [START, SIZE] = [16, 100];
  const touch = fc.record({
    enclave: fc.constantFrom(1, 1, 2),
    access: fc.constantFrom('read', 'read', 'write'),
    at: fc.nat(130),
    size: fc.integer({ min: 1, max: 6 }),
  });
  fc.assert(
    fc.property(fc.array(touch, { maxLength: 60, size: 'max' }), (touches) => {
      const [shared] = run([
        BOARD,
        // Two copies of one program have the same virtual addresses.
        ...[1, 2].map((enclave) => ({
          type: 'region',
          enclave,
          change: 'back',
          va: '0x0',
          pa: hex(1000 * enclave),
          size: 200,
        })),
        { type: 'share', enclave: 1, window: 7, va: hex(START), size: SIZE, access: 'read' },
        ...touches.map(({ enclave, access, at, size }) => ({
          type: 'touch',
          access,
          va: hex(at),
          pa: hex(1000 * enclave + at),
          size,
        })),
        { type: 'unshare', window: 7 },
      ]).closedWindows;
      const bytes = new Set(
        touches
          .filter(({ enclave, access }) => enclave === 1 && access === 'read')
          .flatMap(({ at, size }) => Array.from({ length: size }, (_, index) => at + index))
          .filter((byte) => byte >= START && byte < START + SIZE),
      );
      expect(shared.touched.length).toBeLessThanOrEqual(KEPT.touchedSpans);
      if (shared.exact) expect(bytesTouched(shared)).toBe(bytes.size);
      else expect(bytesTouched(shared)).toBeGreaterThanOrEqual(bytes.size);
    }),
  );
});

test('an enclave keeps its violation when it ends, and one that reuses its id starts afresh', () => {
  const enclave = (name: string, state: string, violation = '') => ({
    type: 'enclave',
    id: 1,
    name,
    state,
    violation,
  });
  const state = run([
    BOARD,
    enclave('old', 'created'),
    { type: 'thread', enclave: 1, thread: 5, state: 'created' },
    enclave('old', 'killed', 'remapped-page'),
    enclave('old', 'destroyed'),
    enclave('new', 'created'),
  ]);
  expect(state.endedEnclaves).toMatchObject([{ name: 'old', violation: 'remapped-page' }]);
  expect(state.enclaves).toMatchObject([{ name: 'new', violation: '', threads: [] }]);
});

test('a real trace reduces to what the programs did', async () => {
  const file = join(scratch(), 'trace.jsonl');
  const script = `
    desc-run echo twelve bytes
    desc-run sleep 600 &
    until grep -q '(sleep) S' /proc/$!/stat; do sleep 0.1; done
    echo $!; desc-peek $!`;
  const { stdout, stderr } = await desc(['shell', '--trace', file], script);
  const events = readTrace(file);
  const state = run(events);

  expect(state.counts).toMatchObject({ events: events.length, denials: 1, malformed: 0 });
  expect(state.harts.map(({ guard }) => guard?.pa)).toEqual([
    state.board?.poolBase,
    state.board?.poolBase,
  ]);
  expect(state.endedEnclaves).toMatchObject([{ name: 'echo', threads: [] }]);
  expect(state.enclaves).toMatchObject([{ name: 'sleep', threads: [expect.any(Number)] }]);
  expect(state.denials[0].owner).toMatchObject({
    name: 'sleep',
    pid: Number(stdout.split('\n')[1]),
    va: /0x[0-9a-f]+/.exec(stderr)?.[0],
  });
  expect(state.closedWindows.find(({ syscall }) => syscall === 'write')).toMatchObject({
    access: 'read',
    touched: [[0, 13]],
    bytes: Buffer.from('twelve bytes\n').toString('hex'),
  });
  expect(state.calls.find(({ name }) => name === 'write')?.result).toBe(hex(13));
  expect(state.calls.find(({ name }) => name === 'exit_group')?.result).toBe('none');
  expect(state.calls.at(-1)).toMatchObject({ name: 'clock_nanosleep', result: 'pending' });
  expect(state.openWindows.map(({ syscall }) => syscall)).toContain('clock_nanosleep');
});
