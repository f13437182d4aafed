// SPDX-License-Identifier: BSD-2-Clause
// A history in the JSON Trace Event Format, which Perfetto opens. Its times are in microseconds.
import type { History } from './history.ts';
import { Tracks, type Track } from './tracks.ts';
import { labelOf } from './views/actors.ts';

const HARTS = 1;

function* traceEvents(history: History): Generator<object> {
  const { harts, threads, denials } = new Tracks(history).catchUp();
  const microseconds = (seq: number): number =>
    history.timeOf(Math.min(seq, history.end - 1)) / 1000;
  const named = (what: string, pid: number, tid: number, name: string): object => ({
    ph: 'M',
    name: `${what}_name`,
    pid,
    tid,
    args: { name },
  });

  /** A call's span takes in its last event, and a stay in a mode does not. */
  function* slices(track: Track, pid: number, tid: number, last: number): Generator<object> {
    for (const [index, start] of track.starts.entries()) {
      const [event, ts] = [history.event(start), microseconds(start)];
      const dur = microseconds((track.ends[index] ?? start) - last) - ts;
      yield { ph: 'X', name: labelOf(event), cat: event.type, pid, tid, ts, dur, args: event };
    }
  }

  yield named('process', HARTS, 0, 'Harts');
  for (const [hart, { enclave, process, linux, manager }] of harts.entries()) {
    for (const [lane, [mode, ...tracks]] of (
      [
        ['U', enclave, process],
        ['S', linux],
        ['M', manager],
      ] as const
    ).entries()) {
      const tid = 100 + 3 * hart + lane;
      yield named('thread', HARTS, tid, `Hart ${hart} ${mode}`);
      for (const track of tracks) yield* slices(track, HARTS, tid, 0);
    }
  }
  yield named('thread', HARTS, 99, 'Denials');
  yield* slices(denials, HARTS, 99, 1);
  for (const { enclave, thread, calls, windows } of threads.values()) {
    const [pid, tid] = [HARTS + enclave, 1000 + 2 * thread];
    yield named('process', pid, 0, `Enclave ${enclave}`);
    yield named('thread', pid, tid, `Thread ${thread} calls`);
    yield named('thread', pid, tid + 1, `Thread ${thread} windows`);
    yield* slices(calls, pid, tid, 1);
    yield* slices(windows, pid, tid + 1, 1);
  }
}

export function* perfettoText(history: History): Generator<string> {
  let text = '{"displayTimeUnit":"ns","traceEvents":[';
  let separator = '\n';
  for (const event of traceEvents(history)) {
    text += separator + JSON.stringify(event);
    separator = ',\n';
    if (text.length < 1 << 18) continue;
    yield text;
    text = '';
  }
  yield `${text}\n]}\n`;
}
