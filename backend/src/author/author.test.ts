// SPDX-License-Identifier: BSD-2-Clause
// A new lab, in a copy of the checkout.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyOfCheckout } from '../../../tests/support/desc.ts';
import '../../../tests/support/lab.ts';

const copy = copyOfCheckout();

const desc = (...args: string[]) => spawnSync(join(copy, 'desc'), args, { encoding: 'utf8' });

test('a new lab is listed last, and an id that is taken or odd is refused', () => {
  expect(
    desc('lab', 'new', 'my-lab', '--from', 'stale-memory', '--title', 'A "$&" lab').status,
  ).toBe(0);
  expect(JSON.parse(desc('lab', 'list', '--json').stdout).at(-1)).toEqual({
    id: 'my-lab',
    title: 'A "$&" lab',
    points: 100,
  });
  expect(desc('lab', 'new', 'my-lab').stderr).toContain('exists');
  expect(desc('lab', 'new', '../x').stderr).toContain('lower-case');
});

test('prove finds a false claim and too few answers, and holds the rest', () => {
  const answers = join(copy, 'labs/my-lab/answers');
  fs.rmSync(answers, { recursive: true });
  fs.mkdirSync(answers);
  fs.copyFileSync(join(copy, 'labs/my-lab/start/attack.c'), join(answers, 'idle.c'));
  const known = { attack: { 'idle.c': { loses: [] } }, defence: {} };
  fs.writeFileSync(join(answers, 'answers.json'), JSON.stringify(known));
  const { status, stdout } = desc('lab', 'prove', 'my-lab');
  expect(stdout).toMatch(/FAIL +attack: idle.c scores full marks\n.*The verdict is wrong on/);
  expect(stdout).toMatch(/FAIL +defence: answers\/ has another right answer/);
  expect(stdout).toContain('4 held, 3 did not');
  expect(status).toBe(1);
});
