// SPDX-License-Identifier: BSD-2-Clause
// The guided tour. It runs a real enclave, and then walks back through what that run recorded.
import { useEffect, useRef, useState } from 'react';
import { findEvent, parseQuery } from '../../../trace/src/query.ts';
import { interrupt } from '../terminal/interrupt.ts';
import type { Slots } from '../views/slots.tsx';
import type { Live } from './live.ts';
import type { Player } from './player.ts';

const SEEN = 'desc-tour-seen';
const COMMAND =
  'clear; desc-run echo hello; desc-run sleep 30 & until grep -q nanosleep /proc/$!/wchan; do :; done; desc-peek $!\n';

/** Each finds its event by going forwards or backwards from echo's write, which ran on HART. */
const STOPS: { title: string; text: string; find: string; direction: 1 | -1; slots: Slots }[] = [
  {
    title: 'C1: every trap goes to the Manager',
    text: 'echo has just called write. In the timeline, its hart drops from U to M, and only then goes to Linux in S.',
    find: 'mode hart=HART',
    direction: -1,
    slots: ['Registers', 'Calls'],
  },
  {
    title: 'C1: Linux gets dummies',
    text: 'Under Registers, Linux sees the three arguments of write and the call’s number. All else is hidden.',
    find: 'registers owner=linux',
    direction: 1,
    slots: ['Registers', 'Sharing'],
  },
  {
    title: 'C2: a window on six bytes',
    text: 'Linux must read "hello" to print it. One ePMP entry opens just those bytes, for reading, until the call ends.',
    find: 'touch',
    direction: 1,
    slots: ['ePMP', 'Sharing'],
  },
  {
    title: 'C3: addresses are bound',
    text: 'Linux keeps the page table, but each region is bound to its pages. If Linux sent an address elsewhere, the hardware would stop it.',
    find: 'epmp kind=region',
    direction: -1,
    slots: ['Memory', 'Events'],
  },
  {
    title: 'Root is denied',
    text: 'Root tried to read the sleeping enclave, and the hardware refused. Now step with , and . or break a defence yourself under Labs.',
    find: 'deny',
    direction: 1,
    slots: ['ePMP', 'Denials'],
  },
];

export const isFirstVisit = (): boolean => localStorage.getItem(SEEN) === null;

interface Props {
  live: Live;
  player: Player;
  show: (slots: Slots) => void;
  onEnd: () => void;
}

export function Tour({ live, player, show, onEnd }: Props) {
  const [start, setStart] = useState<number>();
  const [index, setIndex] = useState(-1);
  const next = useRef<HTMLButtonElement>(null);
  const { history } = live.run;
  const hasRun = start !== undefined && (live.run.tracks.denials.starts.at(-1) ?? -1) > start;
  const stop = STOPS[index];

  useEffect(() => {
    if (hasRun) next.current?.focus();
  }, [hasRun]);

  function begin(): void {
    player.open(undefined);
    live.connection.send({ type: 'break-on', query: '' });
    player.resume();
    setStart(history.end);
    void interrupt(live).then(() => live.type(COMMAND));
  }

  function goTo(wanted: number): void {
    const { find = '', direction = 1, slots } = STOPS[wanted] ?? {};
    const write =
      findEvent(history, parseQuery('syscall name=write'), start ?? 0, 1) ?? history.end - 1;
    const query = parseQuery(find.replace('HART', String(history.event(write).hart)));
    player.seek(findEvent(history, query, write, direction) ?? write, true);
    if (slots) show(slots);
    setIndex(wanted);
  }

  function end(): void {
    localStorage.setItem(SEEN, 'yes');
    onEnd();
  }

  const [title, text] = stop
    ? [`${index + 1} of ${STOPS.length}. ${stop.title}`, stop.text]
    : start === undefined
      ? ['New here?', 'Run a real enclave, and see in five steps how it keeps root and Linux out.']
      : [
          hasRun ? 'That was a real run' : 'Running two enclaves…',
          'One printed "hello", and root tried to read the other. The machine recorded it all.',
        ];
  return (
    <section className="tour" aria-label="Tour">
      <div aria-live="polite">
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
      <div className="group">
        {start === undefined ? (
          <button
            type="button"
            className="primary"
            disabled={!['running', 'paused'].includes(live.status.phase)}
            onClick={begin}
          >
            Take the tour
          </button>
        ) : (
          <button
            type="button"
            className="primary"
            ref={next}
            disabled={!hasRun}
            onClick={index + 1 < STOPS.length ? () => goTo(index + 1) : end}
          >
            {index + 1 < STOPS.length ? 'Next' : 'Done'}
          </button>
        )}
        {index > 0 && (
          <button type="button" onClick={() => goTo(index - 1)}>
            Back
          </button>
        )}
        <button type="button" onClick={end}>
          {start === undefined ? 'Not now' : 'Close'}
        </button>
      </div>
    </section>
  );
}
