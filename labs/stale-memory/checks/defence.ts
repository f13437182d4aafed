// SPDX-License-Identifier: BSD-2-Clause
// The defence half: our enclave takes over another's pages, and must find them zero.
import {
  DONE,
  fail,
  harmToAny,
  pass,
  reportOf,
  type Evidence,
  type HardwareEvent,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { extentsOf, firstReuse } from './pages.ts';

const PIPES = 'mkfifo /tmp/said /tmp/go';
const START_HARVEST =
  'desc-run /lab/harvest 0<>/tmp/go >/tmp/said & harvest=$!; read -r x </tmp/said';
const HARVEST = 'echo 1<>/tmp/go; wait $harvest';
const leave = (how: string): string =>
  `desc-run /lab/leave ${how} >/tmp/said & read -r x </tmp/said`;

/** Where guest/leave.c and guest/harvest.c map their memory. */
const MAPPED = 1n << 32n;

function clean(left: HardwareEvent[], leaver: number, evidence: Evidence, when: string): Verdict {
  const expected = `${when}, the next enclave to get its pages finds them zero.`;
  const done = reportOf(evidence, 1, DONE);
  const reused = firstReuse(extentsOf(left, leaver, MAPPED), extentsOf(evidence.events, 1, MAPPED));
  if (!done || !reused)
    return fail(expected, 'no enclave got those pages, and lived to look at them.');
  return done.values[1] === 0n
    ? pass(`The pages went to another enclave (epmp, seq ${reused.seq}), which found them zero.`)
    : fail(
        expected,
        `it got them (epmp, seq ${reused.seq}), and found ${done.values[1]} leftovers (registers, seq ${done.seq}).`,
      );
}

function inOneBoot(how: string, when: string): Scenario {
  return {
    name: how,
    script: [PIPES, START_HARVEST, leave(how), how === 'exit' ? 'wait $!' : '', HARVEST].join('\n'),
    judges: {
      [how]: (evidence) => harmToAny(evidence, [1, 2]) ?? clean(evidence.events, 2, evidence, when),
    },
  };
}

function reset(evidence: Evidence): Verdict {
  const boot = evidence.events.findLastIndex((event) => event.type === 'guard');
  const [before, after] = [evidence.events.slice(0, boot), evidence.events.slice(boot)];
  return (
    harmToAny({ ...evidence, events: before }, [1]) ??
    clean(before, 1, { ...evidence, events: after }, 'after a reset with an enclave in memory')
  );
}

export const defence = (): Scenario[] => [
  inOneBoot('exit', 'after an enclave has ended'),
  inOneBoot('unmap', 'after an enclave has called munmap()'),
  {
    name: 'reset',
    script: [PIPES, 'insmod /lab/hold.ko', leave('stay')].join('\n'),
    afterReset: [PIPES, 'insmod /lab/hold.ko upper=1', START_HARVEST, 'rmmod hold', HARVEST].join(
      '\n',
    ),
    judges: { reset },
  },
];
