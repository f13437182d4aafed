// SPDX-License-Identifier: BSD-2-Clause
// A platform's grader on half a CPU. Gradescope's and PrairieLearn's are the same kit.
import { execFileSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { home } from '../../backend/src/kit.ts';
import { scratch, timed } from '../command.ts';
import type { Figure } from '../figure.ts';

/** Of this process's descendants. */
function residentMiB(): number {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,rss=,comm='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
  const below = (parent: string): number =>
    rows
      .filter(([, ppid, , name]) => ppid === parent && name !== 'esbuild')
      .reduce((sum, [pid = '', , rss]) => sum + Number(rss) + below(pid), 0);
  return below(String(process.pid)) / 1024;
}

async function onHalfACpu(command: string[]): Promise<{ seconds: number; memory: number }> {
  const rival = spawn('taskset', ['-c', '0', 'sha256sum', '/dev/zero']);
  let memory = 0;
  const sampler = setInterval(() => (memory = Math.max(memory, residentMiB())), 100);
  try {
    return { seconds: (await timed(['-c', '0', ...command], {}, 'taskset')).seconds, memory };
  } finally {
    clearInterval(sampler);
    rival.kill();
  }
}

export async function* platforms(): AsyncGenerator<Figure> {
  const [root, lab] = [scratch(), 'page-remap'];
  const out = join(root, 'out');
  yield {
    name: './desc pack prairielearn',
    value: (await timed(['pack', 'prairielearn', lab, '--out', out])).seconds,
    unit: 's',
  };
  execFileSync('tar', ['-xf', join(out, 'image/kit.tar.gz'), '-C', root]);
  const grade = [
    join(root, 'kit/grade'),
    'prairielearn',
    root,
    join(out, `questions/desc-${lab}/tests`),
  ];
  const student = join(root, 'student');
  await timed(['lab', 'start', lab, student, '--solution']);

  const right = await onHalfACpu(grade);
  const { score } = JSON.parse(fs.readFileSync(join(root, 'results/results.json'), 'utf8')) as {
    score?: number;
  };
  if (score !== 1) throw new Error(`The solution scored ${score}.`);
  yield { name: 'A right answer, on half a CPU', value: right.seconds, unit: 's', most: 30 };

  fs.copyFileSync(home('labs', lab, 'answers/defence-endless-loop.c'), join(student, 'binding.c'));
  const hung = await onHalfACpu(grade);
  yield { name: 'One that hangs in three boots', value: hung.seconds, unit: 's', most: 180 };
  yield { name: 'Memory', value: Math.max(right.memory, hung.memory), unit: 'MiB', most: 768 };
}
