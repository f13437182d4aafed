// SPDX-License-Identifier: BSD-2-Clause
// The record of a run: seeking in it, searching it, and its way to a file and back.
import fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { anyEvent, BOARD } from '../../tests/support/events.ts';
import { compare } from './compare.ts';
import { linesOf, readTrace, textOf } from './file.ts';
import { History, Recorder, SEGMENT_EVENTS } from './history.ts';
import { perfettoText } from './perfetto.ts';
import { findEvent, parseQuery } from './query.ts';
import type { TraceEvent } from './schema.ts';
import { initialState, reduce } from './state.ts';
import { Tracks } from './tracks.ts';
import { explain } from './views/explain.ts';
import { encodeRecord, viewOf } from './wire.ts';

const numbered = (events: object[]) =>
  [{ ...BOARD, hart: 0, source: 'hardware' }, ...events].map(
    (event, seq) => ({ ...event, seq, time: 10 * seq }) as TraceEvent,
  );

function recorded(events: TraceEvent[], history?: History) {
  const recorder = new Recorder(history);
  for (const event of events) recorder.add(viewOf(encodeRecord(event)), 0);
  return recorder.history;
}

const LONG = numbered(fc.sample(anyEvent, 3 * SEGMENT_EVENTS));
const long = recorded(LONG);
const open = (content: string | Buffer) => readTrace(new Blob([content]));
const anySeq = fc.nat(LONG.length - 1);

test('seeks in any order give the state that reducing from the start gives', () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(anySeq, fc.constantFrom(0, SEGMENT_EVENTS - 1, SEGMENT_EVENTS)), {
        maxLength: 3,
      }),
      (seqs) => {
        for (const seq of seqs)
          expect(long.stateAt(seq)).toEqual(LONG.slice(0, seq + 1).reduce(reduce, initialState()));
      },
    ),
    { numRuns: 25 },
  );
});

test('past its limit a history forgets its start, and its tracks and its file follow', async () => {
  const endless = numbered(Array(10).fill(LONG.slice(1)).flat());
  const recorder = new Recorder(new History(3_000_000));
  const tracks = new Tracks(recorder.history);
  for (const event of endless) {
    recorder.add(viewOf(encodeRecord(event)), 0);
    tracks.catchUp();
  }
  const { history } = recorder;
  expect(history.end - history.first).toBeLessThan(endless.length / 2);
  expect(history.stateAt(history.end - 1)).toEqual(endless.reduce(reduce, initialState()));
  expect(tracks.denials.starts).toEqual(
    endless.slice(history.first).flatMap(({ type, seq }) => (type === 'deny' ? seq : [])),
  );

  const opened = await open([...textOf(history)].join(''));
  expect([opened.history.first, opened.history.end]).toEqual([history.first, history.end]);
  expect(opened.warnings).toEqual([`The events before ${history.first} are not kept.`]);
});

describe('a file', () => {
  const text = linesOf(LONG);

  test.each([
    ['as written', text],
    ['gzipped', gzipSync(text)],
    ['from a kit that had no field for cycles', text.replace('"cycles":0,', '')],
    ['saved on Windows', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['with blank lines and no last newline', text.replaceAll('\n', '\n\n').trimEnd()],
  ])('comes back whole, %s', async (_, content) => {
    const { history, warnings } = await open(content);
    expect(Array.from({ length: history.end }, (_, seq) => history.event(seq))).toEqual(LONG);
    expect(warnings).toEqual([]);
  });

  test('that is cut anywhere opens with each whole line, and says so', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 200, max: 20_000 }), async (length) => {
        const part = text.slice(0, length);
        const { history, warnings } = await open(part);
        expect(history.end).toBe(part.match(/\}$/gm)?.length);
        expect(warnings.length).toBe(/\}\n?$/.test(part) ? 0 : 1);
      }),
    );
    const { history, warnings } = await open(gzipSync(text).subarray(0, 30_000));
    expect([history.end > 100, warnings.length]).toEqual([true, 1]);
  });

  test.each([
    ['', 'it is empty'],
    ['a,b\n', 'this is no trace'],
    ['null\n', 'this is no trace'],
    [Buffer.from(text, 'utf16le'), 'in UTF-8'],
    [text.replace('"version":1', '"version":2'), 'Use a newer kit'],
    [text.replace('"harts":2', '"harts":1e9'), 'too large'],
  ])('of another kind is refused (%#)', async (content, message) => {
    await expect(open(content)).rejects.toThrow(message);
  });

  test('with a lost line or a wrong value stops there', async () => {
    const lines = text.split('\n');
    expect((await open(lines.toSpliced(7, 1).join('\n'))).warnings).toEqual([
      expect.stringContaining('line 8: its seq is not 7'),
    ]);
    const guard = '{"seq":1,"hart":0,"type":"guard","pa":"<b>"}';
    expect((await open(`${lines[0]}\n${guard}`)).warnings).toEqual([
      expect.stringContaining('its pa is wrong'),
    ]);
  });
});

test.each<[string, (event: Record<string, unknown>) => boolean]>([
  ['deny', ({ type }) => type === 'deny'],
  ['MODE  to = u hart!=0', ({ type, to, hart }) => type === 'mode' && to === 'U' && hart !== 0],
  ['killed', ({ state }) => state === 'killed'],
  ['enclave=2', ({ enclave, id }) => enclave === 2 || id === 2],
  ['pa=3 size>1', ({ pa, size }) => pa === '0x3' && Number(size) > 1],
  ['source=manager size<0x2', ({ source, size }) => source === 'manager' && Number(size) < 2],
])('the search "%s" finds the nearest match each way', (text, matches) => {
  const [query, all] = [parseQuery(text), LONG.filter(matches).map(({ seq }) => seq)];
  expect(all.length).toBeGreaterThan(10);
  fc.assert(
    fc.property(anySeq, (from) => {
      expect(findEvent(long, query, from, 1)).toBe(all.find((seq) => seq > from));
      expect(findEvent(long, query, from, -1)).toBe(all.findLast((seq) => seq < from));
    }),
  );
});

test('two runs differ at the first changed call, whatever timers fall between', () => {
  const call = (name: string) => ({ hart: 0, type: 'syscall', name });
  const tick = { hart: 1, type: 'mode', from: 'S', to: 'M' };
  const run = (...events: object[]) => recorded(numbered(events));
  const first = run(call('read'), call('write'));
  expect(compare(first, run(tick, call('read'), tick, call('write'))).difference).toBeUndefined();
  expect(compare(first, run(tick, call('read'), call('close')))).toEqual({
    steps: [
      [1, 2],
      [2, 3],
    ],
    difference: 1,
  });
  expect(compare(first, run(call('read'))).difference).toBe(1);
});

test("each event has a sentence, and no two of a row's slices overlap in Perfetto", () => {
  for (const event of LONG) expect(explain(event)[0]).toMatch(/^[A-Z](?!.*undefined).*\.$/s);
  const ends = new Map<string, number>();
  const slices = JSON.parse([...perfettoText(long)].join('')).traceEvents.filter(
    ({ ph }: { ph: string }) => ph === 'X',
  );
  for (const { pid, tid, ts, dur } of slices.sort(
    (a: { ts: number }, b: { ts: number }) => a.ts - b.ts,
  )) {
    expect(ts + 1e-6).toBeGreaterThanOrEqual(ends.get(`${pid} ${tid}`) ?? 0);
    ends.set(`${pid} ${tid}`, ts + dur);
  }
  expect(slices.length).toBeGreaterThan(500);
});
