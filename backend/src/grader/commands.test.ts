// SPDX-License-Identifier: BSD-2-Clause
// The lab and grade commands, as students and staff use and misuse them.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { desc, readTrace, scratch } from '../../../tests/support/desc.ts';
import {
  breakTheSandbox,
  feedbackOf,
  folderWith,
  graded,
  started,
  WAYS,
} from '../../../tests/support/lab.ts';
import { home, provide } from '../kit.ts';

const LAB = 'page-remap';
const read = (...path: string[]) => fs.readFileSync(join(...path), 'utf8');
const namesIn = (folder: string) =>
  fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();

afterEach(() => vi.unstubAllEnvs());

test('lab list gives ids, titles and points', async () => {
  expect(JSON.parse((await desc(['lab', 'list', '--json'])).stdout)).toContainEqual({
    id: LAB,
    title: 'Page remapping',
    points: 100,
  });
  expect((await desc(['lab', 'list'])).stdout).toMatch(/page-remap +Page remapping \(100 points\)/);
});

test.each([
  [['lab', 'start', 'nope', 'x'], /no lab 'nope'\. These are: .*page-remap/],
  [['grade', '../labs/page-remap', '.'], /no lab/],
  [['grade', LAB, '/no/such/folder', '--json'], /no such file or directory.*lab start/],
  [['grade', LAB, home('desc')], /not a directory/],
  [['grade', LAB], /missing required argument 'dir'/],
  [['grade', LAB, '.', '--student', ''], /1 to 200 printable/],
  [['grade', LAB, '.', '--nonce', 'xyz'], /16 hexadecimal digits/],
  [['lab', 'start', LAB, home('desc')], /cannot write the lab there/],
  [['lab', 'run', LAB, '.', '--half', 'both'], /attack, defence/],
  [['lab', 'run', LAB, '.', '--check', 'nope'], /no such check.*within/],
  [['lab', 'run', LAB, home('labs')], /attack\.c is missing/],
])('%j is refused', async (args, message) => {
  const { status, stdout, stderr } = await desc(args);
  expect(stderr).toMatch(message);
  expect(stdout).toBe('');
  expect(status).not.toBe(0);
});

describe('lab start', () => {
  test('gives the headers, and nothing that is for staff', async () => {
    const folder = await started(LAB);
    const names = namesIn(folder);
    expect(names).toEqual(expect.arrayContaining(['README.md', 'manager/region.h']));
    expect(names.filter((name) => name.endsWith('.c'))).toEqual([
      'attack.c',
      'binding.c',
      'clinic.c',
    ]);
    expect(names).not.toContain('rubric.md');
    expect(read(folder, 'binding.c')).not.toMatch(/regions_find|region_allows|defence G/);
  });

  test('keeps work, and restores what was deleted', async () => {
    const folder = await started(LAB, '--student', 'ada');
    fs.writeFileSync(join(folder, 'attack.c'), 'mine');
    fs.rmSync(join(folder, 'binding.c'));

    const solution = await desc(['lab', 'start', LAB, folder, '--solution']);
    expect([solution.status, fs.existsSync(join(folder, 'binding.c'))]).toEqual([125, false]);
    expect((await desc(['lab', 'start', LAB, folder, '--student', 'grace'])).stderr).toContain(
      'was started for ada',
    );

    const again = await desc(['lab', 'start', LAB, folder]);
    expect(again.stderr).toContain('Kept your own attack.c.');
    expect(read(folder, 'attack.c')).toBe('mine');
    expect(read(folder, 'binding.c')).toContain('TODO');
  });
});

describe('grade', () => {
  test('takes files saved on Windows, cites real events, and leaves the folder alone', async () => {
    const folder = await started(LAB, '--solution', '--student', 'ada');
    for (const name of ['attack.c', 'binding.c'])
      fs.writeFileSync(join(folder, name), `\ufeff${read(folder, name).replaceAll('\n', '\r\n')}`);
    fs.writeFileSync(join(folder, 'Makefile'), '$(error not ours)');
    fs.writeFileSync(join(folder, 'page-table.h'), '#error not ours');
    const before = namesIn(folder);

    const results = await graded(LAB, folder);
    expect(results).toMatchObject({
      score: 100,
      output_format: 'text',
      extra_data: { student: 'ada' },
    });
    expect(namesIn(folder)).toEqual(before);
    for (const { output, extra_data } of results.tests) {
      const events = readTrace(join(results.extra_data.traces ?? '', extra_data.trace ?? ''));
      const [, type, seq] = /\((\w+), seq (\d+)\)/.exec(output) ?? [];
      expect(events[Number(seq)]).toMatchObject({ type, source: 'hardware' });
    }
  });

  test('a missing file costs its own half', async () => {
    const folder = await started(LAB, '--solution');
    fs.rmSync(join(folder, 'binding.c'));
    const { status, stdout } = await desc(['grade', LAB, folder]);
    expect(stdout).toContain('Score: 40 of 100');
    expect(stdout).toContain('binding.c is missing');
    expect(status).toBe(0);
  });

  test("compile errors name the student's files, and a flood of them is cut", async () => {
    const results = await graded(
      LAB,
      folderWith({ 'attack.c': '\nint x = ;\n', 'binding.c': '#error no\n'.repeat(5000) }),
    );
    expect(feedbackOf(results, 'attack')).toMatch(/\| attack\.c:2:9: error/);
    expect(feedbackOf(results, 'defence')).toMatch(
      /\| binding\.c:1:2: error[^]*\[cut after \d+ bytes\]/,
    );
    expect(JSON.stringify(results).length).toBeLessThan(200_000);
  });

  test('a link to the solution, and UTF-16, are named', async () => {
    const folder = folderWith({ 'attack.c': Buffer.from('\ufeffint x;', 'utf16le') });
    fs.symlinkSync(home('firmware/manager/binding.c'), join(folder, 'binding.c'));
    const results = await graded(LAB, folder);
    expect(feedbackOf(results, 'attack')).toContain('Save it as UTF-8');
    expect(feedbackOf(results, 'defence')).toContain('not a link');
    expect(results.score).toBe(0);
  });

  const include = (path: string) => `#include "${path}"\n`;
  const incbin = (path: string) => `__asm__(".incbin \\"${path}\\"");\n`;
  const reaches = [
    [
      'the checkout',
      () => [
        include(home('labs', LAB, 'solution/attack.c')),
        include(home('firmware/manager/binding.c')),
      ],
    ],
    ['its own folders', () => [include('lab/../checks.mjs'), include('manager/binding.c')]],
    [
      'the key or the compiled defence',
      () => [
        incbin(`${process.env.XDG_DATA_HOME}/desc/instructor.key`),
        incbin(`${provide('kit')}/firmware/binding.c.o`),
      ],
    ],
  ] as const;
  describe.each(WAYS)('with %s', (way) => {
    test.each(reaches)('the compiler finds no answer in %s', async (_, sources) => {
      vi.stubEnv('DESC_SANDBOX', way);
      const [attack = '', defence = ''] = sources();
      const results = await graded(LAB, folderWith({ 'attack.c': attack, 'binding.c': defence }));
      for (const half of ['attack', 'defence'])
        expect(feedbackOf(results, half)).toMatch(/No such file|file not found|Permission denied/);
    });
  });

  test('a broken tool is a fault of the kit, and gives no score', async () => {
    const folder = await started(LAB, '--solution');
    breakTheSandbox();
    const { status, stdout } = await desc(['grade', LAB, folder, '--json']);
    expect(JSON.parse(stdout)).not.toHaveProperty('score');
    expect(JSON.parse(stdout).output).toMatch(/The kit failed[^]*out of order/);
    expect(status).toBe(125);
  });
});

describe('lab run', () => {
  test("shows the module's messages, and gives the same secret each time", async () => {
    const trace = join(scratch(), 'trace.jsonl');
    const folder = await started(LAB);
    const { stdout } = await desc(['lab', 'run', LAB, folder, '--trace', trace]);
    expect(stdout).toMatch(/Flu shots[^]*attack: system call 63/);
    const [, notice] = /notice=(0x\w+)/.exec(stdout) ?? [];
    expect(readTrace(trace)).toContainEqual(
      expect.objectContaining({ type: 'miss', address: notice }),
    );
    expect((await desc(['lab', 'run', LAB, folder])).stdout).toContain(`notice=${notice}`);
  });

  test('--check chooses the boot', async () => {
    const { stdout } = await desc([
      'lab',
      'run',
      LAB,
      await started(LAB, '--solution'),
      '--check',
      'holes',
    ]);
    expect(stdout.match(/^(pass|FAIL).*/gm)).toEqual([expect.stringMatching(/^pass.*has none/)]);
  });

  test('--keep writes a tree for --root, again and again, and never among other files', async () => {
    const [folder, root] = [await started('overhead', '--solution'), join(scratch(), 'kept')];
    const keep = (to: string) =>
      desc(['lab', 'run', 'overhead', folder, '--half', 'defence', '--keep', to]);
    expect((await keep(root)).stderr).toContain("the guest's /tmp/distinct");
    fs.writeFileSync(join(root, 'reads'), 'ACGTACGTACGTACGT\n');
    expect((await keep(root)).status).toBe(0);
    const ran = await desc(['run', '--root', root, '--', '/tmp/distinct', '/reads']);
    expect(ran.stdout).toBe('1 4\n');

    const before = namesIn(folder);
    expect((await keep(folder)).stderr).toContain('it has other files');
    expect(namesIn(folder)).toEqual(before);
  });

  test('--keep refuses a half that is firmware', async () => {
    const wish = ['--half', 'defence', '--keep', scratch()];
    const { status, stderr } = await desc(['lab', 'run', LAB, await started(LAB), ...wish]);
    expect([status, stderr]).toEqual([125, expect.stringContaining('no program or module')]);
  });

  test("--shell is on the lab's machine, with the student's module", async () => {
    const folder = await started(LAB, '--solution');
    const { stdout } = await desc(['lab', 'run', LAB, folder, '--shell'], '/lab/scenario\n');
    expect(stdout).toMatch(/today's notice: [0-9a-f]{32}\n/);
  });
});
