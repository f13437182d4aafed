// SPDX-License-Identifier: BSD-2-Clause
// The Manager's logic on the host: a short run of the fuzzer, and the proofs.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { kit, provide } from '../../backend/src/kit.ts';
import { scratch } from '../../tests/support/desc.ts';

const run = promisify(execFile);

const fuzz = (folder: string, runs: number) =>
  run(
    join(folder, 'fuzzer'),
    ['-seed=1', `-runs=${runs}`, '-max_len=600', '-len_control=0', '-verbosity=0'],
    { cwd: scratch() },
  );

describe('the fuzzer', () => {
  test('finds no broken rule and nothing undefined', async () => {
    await expect(fuzz(provide('fuzzer'), 40_000)).resolves.toBeDefined();
  });

  test.each(['G1-one-owner', 'G5-close-window'])('finds one without %s', async (defence) => {
    const folder = scratch();
    await run('firmware/weaken', [defence, folder]);
    await run('make', [
      '-C',
      'firmware/tests',
      `OUT=${folder}`,
      `LIBRARIES=${kit().firmwareLibraries}`,
    ]);
    await expect(fuzz(folder, 1_000_000)).rejects.toThrow('broken rule');
  });
});

describe('CBMC', () => {
  const source = join(provide('fuzzer'), 'proofs.i');
  const prove = (file: string, name: string) =>
    run('setup/trixie', ['cbmc', file, '--function', name, '--unwind', '5', '--verbosity', '4']);

  test.each(readFileSync(source, 'utf8').match(/\bprove_\w+/g) ?? [])('%s', async (name) => {
    expect((await prove(source, name)).stdout).toContain('VERIFICATION SUCCESSFUL');
  });

  test('refutes a range check whose sum can wrap', async () => {
    const wrong = join(scratch(), 'wrong.i');
    writeFileSync(
      wrong,
      readFileSync(source, 'utf8').replace('size <= end - address', 'address + size <= end'),
    );
    await expect(prove(wrong, 'prove_within')).rejects.toHaveProperty(
      'stdout',
      expect.stringContaining('VERIFICATION FAILED'),
    );
  });
});
