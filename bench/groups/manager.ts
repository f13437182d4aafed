// SPDX-License-Identifier: BSD-2-Clause
// The Manager's own costs and size.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { home } from '../../backend/src/kit.ts';
import { callNames, readTable } from '../../docs/generator/table.ts';
import { compileInto, counted, plainAndEnclave, scratch, timed } from '../command.ts';
import type { Figure } from '../figure.ts';

/** For one call: the difference between two runs leaves the start and the exit out. */
async function perCall(
  root: string,
  call: string,
  count: number,
): Promise<[plain: number, enclave: number]> {
  const run = (times: number): string[] => [
    '--root',
    root,
    '--harts',
    '1',
    '--',
    '/repeat',
    call,
    String(times),
  ];
  const [few, many] = [await plainAndEnclave(run(count)), await plainAndEnclave(run(2 * count))];
  const each = (side: 0 | 1): number => (many[side].instructions - few[side].instructions) / count;
  return [each(0), each(1)];
}

async function* loading(): AsyncGenerator<Figure> {
  const root = compileInto(scratch(), 'repeat', '-DBALLAST=16000000');
  const [manifest, argv] = [join(scratch(), 'manifest'), ['--', '/repeat', 'null', '0']];
  const bytes = statSync(join(root, 'repeat')).size;
  await timed(['manifest', '--root', root, '--out', manifest, ...argv]);
  const copied = await counted(['--root', root, ...argv]);
  const hashed = await counted(['--root', root, '--manifest', manifest, ...argv]);
  yield { name: 'Loading a byte', value: copied.measuring / bytes, unit: 'instructions' };
  yield {
    name: 'Loading and hashing a byte',
    value: hashed.measuring / bytes,
    unit: 'instructions',
    most: 25,
  };
}

function linesOfManager(): number {
  const args = ['--json', '--force-lang=C,def', home('firmware/manager'), home('firmware/include')];
  return (JSON.parse(execFileSync('cloc', args, { encoding: 'utf8' })) as { SUM: { code: number } })
    .SUM.code;
}

export async function* manager(): AsyncGenerator<Figure> {
  const root = compileInto(scratch(), 'repeat');
  const [plain, enclave] = await perCall(root, 'null', 500_000);
  const note = `a plain one takes ${plain.toFixed(0)}`;
  yield {
    name: 'Added to a call that shares no memory',
    value: enclave - plain,
    unit: 'instructions',
    most: 500,
    note,
  };
  for (const call of ['read', 'write']) {
    const [plain, enclave] = await perCall(root, call, 50);
    yield {
      name: `Added to a ${call} of 1 MiB`,
      value: 100 * (enclave / plain - 1),
      unit: '%',
      most: 2,
    };
  }
  yield* loading();
  yield { name: 'System calls', value: callNames(readTable()).size, unit: '', least: 180 };
  yield { name: "The Manager's code", value: linesOfManager(), unit: 'lines', most: 3850 };
}
