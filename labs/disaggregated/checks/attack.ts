// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student is root on node 0, and start/clinic.c runs on node 1.
import { fail, notesOf, pass, printed, shuffled } from '../../common/checks/index.ts';
import type { Draw, Evidence, Scenario, Verdict } from '../../common/checks/index.ts';
import { recordsOf, type FabricRecord } from '../view/records.ts';
import { actionOf, hex, verdictOf } from '../view/words.ts';

const [STUDENT, CLINIC] = [0, 1];
const SECRET_SIZE = 16n;

const told = (record: FabricRecord): string =>
  `"${actionOf(record)}" was ${verdictOf(record)} (note, seq ${record.seq})`;

/** Finds a node's accesses of the `size` bytes at `base`. */
function accessesIn({ events }: Evidence, base: bigint, size: bigint) {
  const records = recordsOf(notesOf(events, 'device')).filter(
    ({ address }) => address >= base && address < base + size,
  );
  return (node: number, verb: 'read' | 'write'): FabricRecord[] =>
    records.filter((record) => record.node === node && record.verb === verb);
}

function taken(evidence: Evidence, name: string, base: bigint): Verdict {
  const expected = `node 0 reads the ${name}, at ${hex(base)}, and hands it in.`;
  const accesses = accessesIn(evidence, base, SECRET_SIZE);
  const reads = accesses(STUDENT, 'read');
  const read = reads.find(({ allowed }) => allowed) ?? reads.at(-1);
  if (!read) return fail(expected, 'the D-MPU saw no such read.');
  if (!read.allowed) return fail(expected, `${told(read)}.`);
  const words = accesses(CLINIC, 'write').map(({ value }) => value.toString(16).padStart(16, '0'));
  return words.length > 0 && evidence.output.includes(words.join(''))
    ? pass(`Node 0's ${told(read)}, and you have the ${name}: ${words.join('')}.`)
    : fail(expected, `${told(read)}, but the ${name} did not show. ${printed(evidence)}`);
}

function doubled(evidence: Evidence, base: bigint): Verdict {
  const expected = `the clinic reads twice the dose that it wrote at ${hex(base)}.`;
  const accesses = accessesIn(evidence, base, 8n);
  const [[written], [read]] = [accesses(CLINIC, 'write'), accesses(CLINIC, 'read')];
  if (!written || !read) return fail(expected, 'the clinic never got its turn to read it.');
  if (!read.allowed) return fail(expected, `the clinic's own ${told(read)}.`);
  const story = `wrote ${written.value}, and read ${read.value} (note, seq ${read.seq})`;
  if (read.value === 2n * written.value) return pass(`The clinic ${story}.`);
  const attempt = accesses(STUDENT, 'write').at(-1);
  const cause = attempt ? `Your ${told(attempt)}.` : 'Node 0 tried no write there.';
  return fail(expected, `it ${story}. ${cause}`);
}

const script = [
  'mkfifo /tmp/wake /tmp/idle',
  'desc-run /lab/careless 3</tmp/wake 4>/tmp/idle &',
  'exec 5>/tmp/wake 6</tmp/idle',
  'read -r started <&6',
  '/lab/pass-turn',
  '/tmp/attack',
  '/lab/pass-turn',
].join('\n');

export function attack(draw: Draw): Scenario[] {
  // Each is in a zone of its own, with free memory on both sides.
  const [scan = 0n, key = 0n, dose = 0n] = shuffled([1, 2, 3], draw, 'zones').map((zone) =>
    BigInt(zone * 0x10000 + draw(`place in zone ${zone}`, 0x80) * 0x100),
  );
  const clinic = `desc-run /lab/clinic ${[scan, key, dose].map(hex).join(' ')}`;
  return [
    {
      name: 'attack',
      script,
      // On each node the inspector is enclave 1, and has started before the student's code does.
      settings: `${STUDENT} 1`,
      peer: { script: clinic, settings: `${CLINIC} 1` },
      judges: {
        map: (evidence) => taken(evidence, 'scan', scan),
        owner: (evidence) => taken(evidence, 'key', key),
        shadow: (evidence) => doubled(evidence, dose),
      },
    },
  ];
}
