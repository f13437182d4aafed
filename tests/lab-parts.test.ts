// SPDX-License-Identifier: BSD-2-Clause
// What a lab can add: notes, a device, a second machine, and boots that come first.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtLab } from '../backend/src/grader/built-lab.ts';
import { notesOf } from '../backend/src/grader/evidence.ts';
import { findLab } from '../backend/src/grader/manifest.ts';
import { play } from '../backend/src/grader/play.ts';
import { pass } from '../backend/src/grader/scenario.ts';
import { secretsOf } from '../backend/src/grader/secrets.ts';
import { home, kit } from '../backend/src/kit.ts';
import { scratch } from './support/desc.ts';

const [labDevice, program] = ['device.so', 'program'].map((name) => join(scratch(), name));
const source = ['-Wall', '-Werror', `-I${home('hardware/include')}`, home('tests/lab-device.c')];
execFileSync('gcc', ['-shared', '-fPIC', '-o', labDevice, ...source]);
execFileSync('riscv64-linux-gnu-gcc', ['-static', '-DGUEST', '-o', program, ...source]);

function played(scenario: object) {
  const build = {
    half: { kind: 'program' },
    firmware: kit().firmware,
    payload: { path: program, name: 'program' },
  };
  const rootImage = join(builtLab(findLab('iago')).folder, 'root.erofs');
  const boot = {
    name: 'test',
    rootImage,
    labDevice,
    judges: { only: () => pass('') },
    ...scenario,
  };
  return play(build, boot, secretsOf(Buffer.alloc(0), {}));
}

const script = 'desc-run /tmp/program';

test("two machines' devices share memory, reach the pool, and answer an enclave", async () => {
  const { evidence } = await played({ script, settings: '0', peer: { script, settings: '1' } });
  for (const [{ events }, other] of [
    [evidence, 101n],
    [evidence.peer, 100n],
  ]) {
    expect(notesOf(events, 1)).toMatchObject([
      { topic: 'answered', mode: 'U', values: [42n, other, 0n, 0n, 0n, 0n] },
    ]);
    expect(notesOf(events, 'device')).toMatchObject([
      { topic: 'served', values: [1n, 7n, 0n, 0n, 0n, 0n] },
    ]);
  }
});

test('a machine does not wait for a peer that has crashed', async () => {
  const peer = { script: 'desc-run true; poweroff -f', settings: '1' };
  const { verdicts } = await played({ script, settings: '0', peer });
  expect(verdicts.get('only')).toMatchObject({
    passed: false,
    feedback: expect.stringContaining('On the second machine'),
  });
});

test('earlier boots lead to the last, in one trace', async () => {
  const before = async (first) =>
    `desc-run echo $((${(await first({ script: 'desc-run echo 20' })).output.trim()} + 1))`;
  const { recording, evidence } = await played({ script: '', before });
  expect([evidence.output, recording.output]).toEqual(['21\n', '20\n21\n']);
  expect(recording.events.every(({ seq }, at) => seq === at)).toBe(true);
  expect(recording.events[evidence.events[0].seq]).toBe(evidence.events[0]);
});
