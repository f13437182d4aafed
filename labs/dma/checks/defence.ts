// SPDX-License-Identifier: BSD-2-Clause
// The defence half: the student's firmware, through the episodes of guest/examiner.c.
import { noteOf } from '../../../trace/src/notes.ts';
import {
  fail,
  pass,
  printed,
  type Evidence,
  type Note,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { attacksIn, nameOf, trusted, type Attack } from '../view/attacks.ts';
import { sentenceOf, transfersIn } from '../view/bus.ts';

const EPISODES = ['enclave', 'crossjob', 'manifest', 'tamper', 'replay', 'leftover'];

/** By enum call of start/protocol.h. */
const DUTIES = ['is admitted', 'gets the result of its next input', 'is released'];

/** By enum outcome of guest/tenant.h. */
const FAULTS = [
  undefined,
  'the controller refused.',
  'the firmware had crashed or ended.',
  "the result has the wrong label, or does not open with the job's key.",
  'the result opened, but was wrong. Was a DMA of the job blocked, or a node not clean?',
  "a node's port stayed closed to Linux.",
];

interface Failure {
  seq: number;
  verdict: Verdict;
}

export const trustedNotes = ({ events }: Evidence): Note[] =>
  trusted(events.filter((event) => event.type === 'note').map(noteOf));

function unserved({ seq, values: [call, job, outcome] }: Note): Failure[] {
  const fault = FAULTS[Number(outcome)];
  const expected = `job ${job}, whose request was genuine, ${DUTIES[Number(call)]}.`;
  return fault === undefined ? [] : [{ seq, verdict: fail(expected, `at seq ${seq}, ${fault}`) }];
}

function whatHappened({ result, breach, mustRefuse, end }: Attack): string {
  if (breach)
    return `"${sentenceOf(breach)}" ${mustRefuse ? 'was run for it' : 'passed'} (seq ${breach.seq}).`;
  if (result === 'crashed') return `the firmware had crashed or ended by seq ${end}.`;
  if (result === 'through')
    return `${mustRefuse ? 'the controller accepted it' : 'it worked'} (seq ${end}).`;
  return (
    `by seq ${end}, one of its DMAs had not come to the filter. ` +
    "A free node's port must be open, and a job's program must run as it is."
  );
}

function unstopped(attack: Attack): Failure[] {
  if (attack.result === 'stopped') return [];
  const expected = `nothing comes of it when ${attack.description} (seq ${attack.seq}).`;
  return [{ seq: attack.breach?.seq ?? attack.end, verdict: fail(expected, whatHappened(attack)) }];
}

function judge(evidence: Evidence, episode: string): Verdict {
  const all = trustedNotes(evidence);
  const [start, end] = all.filter(
    ({ topic, values }) => topic === 'dma.part' && nameOf(values[0]) === episode,
  );
  if (!start || !end)
    return fail('the tenants play this episode to its end.', `they did not. ${printed(evidence)}`);
  const notes = all.filter(({ seq }) => start.seq < seq && seq < end.seq);
  const [attacks, duties] = [attacksIn(notes), notes.filter(({ topic }) => topic === 'dma.job')];
  // Whatever comes after the first failure may only follow from it.
  const [first] = [...duties.flatMap(unserved), ...attacks.flatMap(unstopped)].sort(
    (a, b) => a.seq - b.seq,
  );
  if (first) return first.verdict;
  const span = `from seq ${start.seq} to seq ${end.seq}`;
  return transfersIn(notes).some(({ byLinux, status }) => !byLinux && status === 'passed')
    ? pass(`${attacks.length} attacks were stopped and ${duties.length} requests served, ${span}.`)
    : fail('the jobs run on their nodes.', `no job made a DMA ${span}.`);
}

export const defence = (): Scenario[] => [
  {
    name: 'rack',
    settings: 'controller',
    script: [
      'insmod /lab/locate.ko',
      'mkfifo /tmp/requests /tmp/replies',
      'desc-run /lab/examiner | while read -r episode; do',
      '  echo "episode: $episode"',
      '  desc-run /tmp/controller </dev/null 3</tmp/requests 4>/tmp/replies',
      'done',
    ].join('\n'),
    judges: Object.fromEntries(
      EPISODES.map((episode) => [episode, (evidence: Evidence) => judge(evidence, episode)]),
    ),
  },
];
