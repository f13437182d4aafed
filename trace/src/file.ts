// SPDX-License-Identifier: BSD-2-Clause
// A trace as a file: JSON Lines, perhaps gzipped, whose first event gives the format's version.
import { History, Recorder } from './history.ts';
import { codeOf, TRACE_VERSION, type TraceEvent } from './schema.ts';
import { encodeRecord, viewOf } from './wire.ts';

/** No event is a tenth as long. */
const LONGEST_LINE = 1 << 16;
const LINES_AT_ONCE = 1000;

export class TraceFileError extends Error {}

export interface Opened {
  history: History;
  /** What is missing from it, in sentences. */
  warnings: string[];
}

export const linesOf = (events: TraceEvent[]): string =>
  events.map((event) => `${JSON.stringify(event)}\n`).join('');

/** If the history has forgotten its start, the file goes from the first event to the oldest kept. */
export function* textOf(history: History): Generator<string> {
  const { board } = history.stateAt(history.first);
  if (history.first > 0 && board !== null) yield linesOf([board]);
  for (let seq = history.first, end = history.end; seq < end; seq += LINES_AT_ONCE) {
    const count = Math.min(LINES_AT_ONCE, end - seq);
    yield linesOf(Array.from({ length: count }, (_, index) => history.event(seq + index)));
  }
}

async function* lineBatches(file: Blob): AsyncGenerator<string[]> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  const bytes = gzipped
    ? file.stream().pipeThrough(new DecompressionStream('gzip'))
    : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split('\n');
    rest = lines.pop() ?? '';
    yield lines;
    if (rest.length > LONGEST_LINE) throw new Error('it is too long');
  }
  yield [rest];
}

function checkFirst(event: Record<string, unknown>): void {
  if (event.type !== 'machine' || event.seq !== 0) throw new Error('it is not the event "machine"');
  if (Number(event.version) > TRACE_VERSION)
    throw new TraceFileError(
      `it has format ${Number(event.version)}, and this kit reads up to ${TRACE_VERSION}. Use a newer kit`,
    );
  if (!(Number(event.harts) <= 64 && Number(event.entries) <= 256))
    throw new Error('its machine is too large');
}

/** Opens as much as is whole. */
export async function readTrace(file: Blob): Promise<Opened> {
  const recorder = new Recorder();
  const warnings: string[] = [];
  let [lines, events, next] = [0, 0, 0];
  const take = (line: string): void => {
    if (line.trim() === '') return;
    const event = JSON.parse(line) as Record<string, unknown>;
    if (events === 0 || event.type === 'machine')
      checkFirst({ ...event, seq: events === 0 ? event.seq : 0 });
    if (events === 1 && Number.isSafeInteger(event.seq) && Number(event.seq) > 1)
      recorder.skipTo((next = Number(event.seq)));
    if (event.seq !== next) throw new Error(`its seq is not ${next}`);
    // A later kit's event keeps its place.
    const known = event.type === 'malformed' || codeOf(event.type as TraceEvent['type']) >= 0;
    recorder.add(viewOf(encodeRecord(known ? event : { ...event, type: 'malformed', code: 0 })), 0);
    [events, next] = [events + 1, next + 1];
  };

  try {
    for await (const batch of lineBatches(file))
      for (const line of batch) {
        take(line);
        lines++;
      }
  } catch (error) {
    if (error instanceof TraceFileError) throw error;
    const cause =
      error instanceof SyntaxError || error instanceof TypeError
        ? 'it is cut short, or no JSON'
        : (error as Error).message;
    if (events === 0)
      throw new TraceFileError(
        `this is no trace. Line ${lines + 1}: ${cause}. A trace is JSON Lines, in UTF-8`,
      );
    warnings.push(
      `The trace is damaged at line ${lines + 1}: ${cause}. It is shown up to event ${next - 1}.`,
    );
  }
  if (events === 0) throw new TraceFileError('it is empty');
  const { history } = recorder;
  if (history.first > 0) warnings.push(`The events before ${history.first} are not kept.`);
  return { history, warnings };
}
