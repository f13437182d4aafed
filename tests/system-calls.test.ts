// SPDX-License-Identifier: BSD-2-Clause
// Each row of the table succeeds in an enclave, with the results and buffers of a plain process.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { referencePage } from '../docs/generator/page.ts';
import { callNames, readTable } from '../docs/generator/table.ts';
import { inGuest, MACHINES, ofType } from './support/guest.ts';

/** A plain process has neither. attestation.test.ts makes both. */
const ATTESTATION = ['desc_quote', 'desc_sealing_key'];

const script = (runner: string) =>
  `setsid sh -c "sh -c 'sleep 0.3 & sleep 0.3 & exec ${runner} /test/calls /dev/shm/work'; :" | cat`;

test.each(MACHINES)('on %s, every row succeeds, and matches a plain process', async (machine) => {
  const [plain, enclave] = await Promise.all(
    ['', 'desc-run'].map((runner) => inGuest(script(runner), { machine, deterministic: true })),
  );
  expect(enclave.stdout).toBe(plain.stdout);
  expect(enclave.stdout.split('use_credentials\n')[1]).toBe(
    ATTESTATION.map((name) => `missed ${name}\n`).join(''),
  );
  expect(enclave.denials).toEqual([]);

  const served = ofType(enclave.events, 'syscall').filter(
    ({ handling }) => handling !== 'unsupported',
  );
  const names = callNames(readTable());
  expect(new Set([...served.map(({ name }) => name), ...ATTESTATION])).toEqual(names);
  expect(names.size - ATTESTATION.length).toBeGreaterThanOrEqual(180);
});

test('the reference page is the table', () => {
  const page = referencePage(readTable());
  expect(readFileSync('docs/system-calls.md', 'utf8'), 'Run npm run generate.').toBe(page);
  expect(page).toContain('| `read` | a0 a1 a2 | a1: writes a2 bytes | at most a2 |');
  expect(page).not.toContain('undefined');
});
