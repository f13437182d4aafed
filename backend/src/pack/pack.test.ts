// SPDX-License-Identifier: BSD-2-Clause
// Each packed kit, unpacked and used as its platform or its student would.
import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { desc, scratch } from '../../../tests/support/desc.ts';
import { folderWith, graded, started } from '../../../tests/support/lab.ts';
import { HALVES, listLabs } from '../grader/manifest.ts';
import { solutionText, startingText } from '../grader/student-folder.ts';
import { cache, home, kit as builtKit } from '../kit.ts';

const read = (...path: string[]) => fs.readFileSync(join(...path), 'utf8');
const COURSE = ['--course', home('examples/course/course.yaml')];

async function packed(name: string, ...args: string[]): Promise<string> {
  const out = join(scratch(), name);
  const { status, stderr } = await desc(['pack', ...args, '--out', out]);
  expect(status, stderr).toBe(0);
  return out;
}

/** With nothing of this checkout, its cache or its key. */
function alone(cwd: string, ...[program = '', ...args]: string[]) {
  const env = { PATH: process.env.PATH, HOME: scratch() };
  return spawnSync(program, args, { cwd, env, encoding: 'utf8' });
}

let solution = '';
beforeAll(async () => {
  solution = await started('iago', '--solution');
});

function submit(folder: string, files: string[], from = solution): void {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  for (const name of files) fs.copyFileSync(join(from, name), join(folder, name));
}

describe('for students', () => {
  let kit = '';
  beforeAll(async () => {
    // Meanwhile the cache's files get and lose hard links, as they do when a sandbox starts.
    const [linked, { kernelSymbols }] = [cache('test-link'), builtKit()];
    const linking = setInterval(() => {
      fs.rmSync(linked, { force: true });
      fs.linkSync(kernelSymbols, linked);
    }, 10);
    const archive = await packed('my kit.tar.gz', 'student').finally(() => clearInterval(linking));
    fs.rmSync(linked);
    execFileSync('tar', ['-xf', archive, '-C', dirname(archive)]);
    kit = join(dirname(archive), 'desc');
  });

  test('no file is, or quotes, a solution', () => {
    const names = fs.readdirSync(kit, { recursive: true, encoding: 'utf8' });
    expect(
      names.filter((name) => /solution|rubric|\/answers\/|\.stub$|\.key$|\.c\.o$/.test(name)),
    ).toEqual([]);
    const telling = listLabs().flatMap((lab) =>
      HALVES.map((name) => lab.halves[name])
        .filter(({ kind }) => kind !== 'answers')
        .map((half) => {
          const own = solutionText(lab, half).split('\n');
          const added = own.filter((line) => !startingText(lab, half).includes(line.trim()));
          return added.sort((a, b) => b.length - a.length)[0]?.trim() ?? '';
        }),
    );
    const search = (folder: string) =>
      spawnSync('grep', ['-rhoF', '-f-', folder], { input: telling.join('\n'), encoding: 'utf8' });
    expect(search(home('firmware')).stdout).not.toBe('');
    expect(search(kit).stdout).toBe('');
  });

  test('it runs an enclave, starts a lab and grades it', async () => {
    expect(alone(kit, './desc', 'run', '--', 'echo', 'hello').stdout).toBe('hello\n');
    const folder = join(scratch(), 'lab');
    expect(alone(kit, './desc', 'lab', 'start', 'iago', folder).status).toBe(0);
    expect(read(folder, 'memory-calls.c')).toBe(read(await started('iago'), 'memory-calls.c'));
    expect(alone(kit, './desc', 'grade', 'iago', solution).stdout).toContain('Score: 100 of 100');
  });

  test('it gives no solution', () => {
    for (const lab of ['iago', 'first-enclave'])
      expect(alone(kit, './desc', 'lab', 'start', lab, scratch(), '--solution').stderr).toContain(
        'has no solutions',
      );
  });

  test("a course's labs come once they are released, and nothing is overwritten", async () => {
    const text = `format: 1\ntime_zone: UTC\nlabs:\n  epmp:\n    release: 2999-01-01\n  iago:\n    due: 2999-02-03\n`;
    const course = join(folderWith({ 'course.yaml': text }), 'course.yaml');
    const folder = await packed('kit', 'student', '--course', course);
    expect(alone(folder, './desc', 'lab', 'list').stdout).toMatch(/^iago [^\n]*\n$/);
    expect(read(folder, 'README.md')).toContain('due 2999-02-03 23:59:59');
    expect((await desc(['pack', 'student', '--out', folder])).stderr).toContain('it exists');
  });
});

describe('for Gradescope', () => {
  const root = scratch();
  const previous: object[] = [];

  beforeAll(async () => {
    const zip = await packed('autograder.zip', 'gradescope', 'iago', ...COURSE);
    const reader = new ZipReader(new BlobReader(await fs.openAsBlob(zip)), {
      useWebWorkers: false,
    });
    for (const entry of await reader.getEntries()) {
      if (entry.directory) continue;
      const path = join(root, 'source', entry.filename);
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(path, await entry.getData(new Uint8ArrayWriter()), { mode: entry.unixMode });
    }
    expect(alone(root, 'bash', 'source/setup.sh').status).toBe(0);
    fs.copyFileSync(join(root, 'source/run_autograder'), join(root, 'run_autograder'));
  });

  function run(when: string) {
    const users = [
      { email: 'two@example.org', id: 5 },
      { email: 'One@example.org', sid: null },
    ];
    const metadata = { created_at: when, users, previous_submissions: previous };
    fs.writeFileSync(join(root, 'submission_metadata.json'), JSON.stringify(metadata));
    const { stdout } = alone(root, './run_autograder');
    const results = JSON.parse(read(root, 'results/results.json'));
    previous.push({ submission_time: when, score: results.score ?? 0, results });
    return { ...results, stdout };
  }

  test('a kit that cannot start leaves results with no score', () => {
    submit(join(root, 'submission'), ['attack.c']);
    fs.renameSync(join(root, 'source/kit/node'), join(root, 'node'));
    const results = run('2027-03-13T10:00:00.365935-06:00');
    fs.renameSync(join(root, 'node'), join(root, 'source/kit/node'));
    expect(results.output).toContain('no fault of this submission');
    expect(results).not.toHaveProperty('score');
  });

  test('a folder within the submission is graded, and the same grade can be had at home', async () => {
    submit(join(root, 'submission'), []);
    submit(join(root, 'submission/lab'), ['attack.c']);
    const results = run('2027-03-14T10:00:00-05:00');
    expect(results).toMatchObject({
      score: 40,
      output_format: 'text',
      extra_data: { student: '0107' },
    });
    const same = ['--student', '0107', '--nonce', results.extra_data.nonce];
    const again = await graded('iago', join(root, 'submission/lab'), ...same, ...COURSE);
    expect(again.tests[1]?.output).toBe(results.tests[1].output);
    expect(again.extra_data).toMatchObject({ ...results.extra_data });
  });

  test('late work pays its penalty, and only staff see what hidden checks saw', () => {
    submit(join(root, 'submission'), ['attack.c', 'memory-calls.c']);
    const { stdout, ...results } = run('2027-03-23T10:00:00-05:00');
    expect(results).toMatchObject({ score: 88, stdout_visibility: 'after_published' });
    expect(results.output).toContain('4 days late, with slip days for 3 days, less 20%');
    expect(stdout).toContain('hidden-lies');
  });

  test('a fault or an empty submission keeps the best so far', () => {
    submit(join(root, 'submission'), ['README.md']);
    expect(run('2027-03-23T11:00:00-05:00')).toMatchObject({
      score: 88,
      output: expect.stringContaining('but no attack.c or memory-calls.c'),
    });
    submit(join(root, 'submission'), ['attack.c']);
    fs.rmSync(join(root, 'source/kit/built/kit/qemu'), { recursive: true });
    expect(run('2027-03-23T12:00:00-05:00')).toMatchObject({
      score: 88,
      extra_data: { status: 'kit-fault' },
    });
  });
});

describe('for PrairieLearn', () => {
  const [root, image] = [scratch(), scratch()];
  let out = '';

  beforeAll(async () => {
    const course = join(scratch(), 'course');
    fs.cpSync(home('examples/course'), course, { recursive: true });
    const file = join(course, 'course.yaml');
    fs.writeFileSync(
      file,
      read(file).replace('feedback: 2027-03-29', 'extensions: {0042: 2027-03-30}'),
    );
    out = await packed('pl', 'prairielearn', 'iago', '--course', file, '--image', 'staff/iago');
    execFileSync('tar', ['-xf', join(out, 'image/kit.tar.gz'), '-C', image]);
    fs.copyFileSync(join(out, 'image/grade-prairielearn'), join(image, 'kit/grade-prairielearn'));
    fs.cpSync(join(out, 'questions/desc-iago/tests'), join(root, 'tests'), { recursive: true });
  });

  function run() {
    alone(root, join(image, 'kit/grade-prairielearn'), root);
    return read(root, 'results/results.json');
  }

  test('the image has no secret, and the assessment has the dates', () => {
    const names = fs.readdirSync(image, { recursive: true, encoding: 'utf8' });
    expect(names.filter((name) => /instructor|private-|checks\.json|solution/.test(name))).toEqual(
      [],
    );
    const question = JSON.parse(read(out, 'questions/desc-iago/info.json'));
    expect(question.externalGradingOptions.image).toBe('staff/iago');
    expect(question.uuid).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
    const { allowAccess } = JSON.parse(read(out, 'assessments/desc-iago/infoAssessment.json'));
    const startDate = '2027-03-12T00:00:00';
    expect(allowAccess.slice(0, 2)).toEqual([
      { startDate, endDate: '2027-03-20T00:14:59', credit: 100 },
      { startDate, endDate: '2027-03-21T00:14:59', credit: 80 },
    ]);
    const uids = ['one@example.org', 'two@example.org'];
    expect(allowAccess[5]).toEqual({
      uids,
      startDate,
      endDate: '2027-03-31T00:14:59',
      credit: 100,
    });
  });

  test('the score is a fraction, and a flood stays far under a megabyte', () => {
    submit(join(root, 'student'), ['memory-calls.c']);
    fs.writeFileSync(join(root, 'student/attack.c'), '#error no\n'.repeat(20000));
    const text = run();
    expect(JSON.parse(text)).toMatchObject({ gradable: true, score: 70 / 110 });
    expect(text).not.toContain('hidden-lies');
    expect(text.length).toBeLessThan(100_000);
  });

  test('nothing to grade costs no attempt', () => {
    submit(join(root, 'student'), []);
    expect(JSON.parse(run())).toEqual({
      gradable: false,
      message: 'Hand in attack.c and memory-calls.c.',
    });
  });
});
