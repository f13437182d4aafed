// SPDX-License-Identifier: BSD-2-Clause
// ./desc run and ./desc shell, as a user meets them.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { home } from '../backend/src/kit.ts';
import { desc, readTrace, scratch } from './support/desc.ts';
import { fixture, inGuest, ofType } from './support/guest.ts';

const run = (...args: string[]) => desc(['run', ...args]);
const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
const everyByte = Buffer.from(Array.from({ length: 300_000 }, (_, index) => (index * 7) % 256));

function tree(files: Record<string, string | Buffer>) {
  const root = scratch();
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(join(root, path, '..'), { recursive: true });
    fs.writeFileSync(join(root, path), content, { mode: 0o755 });
  }
  return root;
}

describe('run', () => {
  test.each([[[]], [['--native']]])(
    'the streams are the program’s own, byte for byte %j',
    async (native) => {
      const result = await desc(
        ['run', ...native, '--', 'tee', '/dev/stderr'],
        everyByte.subarray(0, 18),
      );
      expect([result.stdout, result.stderr]).toEqual(
        Array(2).fill(everyByte.subarray(0, 18).toString()),
      );
      const { bytes, stderr, status } = await desc(['run', ...native, '--', '/bin/cat'], everyByte);
      expect([sha256(bytes), stderr, status]).toEqual([sha256(everyByte), '', 0]);
    },
  );

  test('arguments and settings stay text', async () => {
    const words = ['', 'two words', '$(id)', '"\'', '--trace', 'line\nbreak', 'é€'];
    const result = await run(
      '--env',
      'A=b c=d',
      '--',
      'sh',
      '-c',
      'printf "<%s>" "$A" "$@"',
      'sh',
      ...words,
    );
    expect(result.stdout).toBe(['b c=d', ...words].map((word) => `<${word}>`).join(''));
  });

  test('the status is the program’s, or 128 and its signal', async () => {
    expect((await run('--', 'sh', '-c', 'exit 42')).status).toBe(42);
    expect((await run('--root', fixture('root'), '--', '/test/limits', 'signal', '6')).status).toBe(
      134,
    );
  });

  test('a reader that goes away ends the program, as a pipe does', () => {
    const script = '"$0" run -- yes | head -n 1; echo "${PIPESTATUS[0]}"';
    expect(execFileSync('bash', ['-c', script, home('desc')], { encoding: 'utf8' })).toBe(
      'y\n141\n',
    );
  });

  test('--harts and --memory shape the machine', async () => {
    const script = 'nproc; grep Total /proc/desc';
    const { stdout } = await run(
      '--native',
      '--harts',
      '8',
      '--memory',
      '2G',
      '--',
      'sh',
      '-c',
      script,
    );
    const [harts, pool] = stdout.match(/\d+/g)?.map(Number) ?? [];
    expect([harts, Math.ceil(pool / 1024)]).toEqual([8, 1024]);
  });

  test('--timeout stops the machine, and the trace is whole', async () => {
    const trace = join(scratch(), 'trace.jsonl');
    const result = await run('--timeout', '3.5', '--trace', trace, '--', 'sleep', '1000');
    expect([result.status, result.stderr]).toEqual([124, expect.stringContaining('--timeout')]);
    expect(readTrace(trace)[0]).toMatchObject({ type: 'machine', version: 1 });
  });

  test('--trace has every event in order, and windows that match what Linux touched', async () => {
    const trace = join(scratch(), 'trace.jsonl');
    await run('--trace', trace, '--', 'echo', 'hello');
    const events = readTrace(trace);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index));
    expect(ofType(events, 'enclave').map(({ state }) => state)).toEqual([
      'created',
      'running',
      'destroyed',
    ]);

    const [share] = ofType(events, 'share').filter(({ syscall }) => syscall === 'write');
    expect(share).toMatchObject({ source: 'manager', size: 6, access: 'read' });
    const after = events.slice(share.seq);
    const [unshare] = ofType(after, 'unshare');
    const during = after.slice(0, unshare.seq - share.seq);
    expect(unshare.window).toBe(share.window);
    expect(ofType(during, 'epmp')[0]).toMatchObject({
      kind: 'window',
      va: share.va,
      size: 6,
      perms: 'r--',
    });
    // An interrupt in the middle of the copy makes two touches of it.
    const touches = ofType(during, 'touch');
    expect(touches[0]).toMatchObject({ source: 'hardware', va: share.va });
    expect(touches.reduce((sum, { size }) => sum + size, 0)).toBe(6);
  });

  test('--stats gives the same counts each time, and an enclave’s include the Manager', async () => {
    const count = async (...args: string[]) => {
      const stats = join(scratch(), 'stats.json');
      await run('--root', fixture('root'), '--stats', stats, ...args);
      return JSON.parse(fs.readFileSync(stats, 'utf8'));
    };
    const [first, second] = await Promise.all([1, 2].map(() => count('--', '/test/threads')));
    expect(second).toEqual(first);
    const plain = await count('--native', '--', '/test/threads');
    expect(plain.measuring).toBe(0);
    expect(first.measuring).toBeGreaterThan(0);
    expect(first.instructions.user / plain.instructions.user).toBeCloseTo(1, 1);
    expect(first.instructions.machine).toBeGreaterThan(first.measuring / 2);
  });
});

describe('--root', () => {
  test('lies over the guest’s files, and is never changed', async () => {
    const root = tree({
      'data/a b': 'old',
      'etc/hosts': 'mine',
      'bin/tool': '#!/bin/sh\necho tool',
    });
    const script = 'tool; cat /etc/hosts; echo new >"/data/a b"; cat /data/*; rm -r /data';
    const result = await desc(['shell', '--root', root], script);
    expect(result).toMatchObject({ stdout: 'tool\nminenew\n', stderr: '', status: 0 });
    expect(fs.readFileSync(join(root, 'data/a b'), 'utf8')).toBe('old');
  });

  test('works with /bin as a link, and sees an edit that keeps a file’s size and time', async () => {
    const root = tree({ 'usr/bin/note': 'one' });
    const note = join(root, 'usr/bin/note');
    fs.symlinkSync('usr/bin', join(root, 'bin'));
    for (const content of ['one', 'two']) {
      fs.writeFileSync(note, content);
      fs.utimesSync(note, 1000, 1000);
      expect((await run('--root', root, '--', '/bin/cat', '/bin/note')).stdout).toBe(content);
    }
  });

  test('takes a tree of many files', async () => {
    const names = Array.from({ length: 10_000 }, (_, index) => `many/${'long'.repeat(40)}${index}`);
    const root = tree(Object.fromEntries(names.map((name) => [name, ''])));
    expect((await desc(['shell', '--root', root], 'ls /many | wc -l')).stdout).toBe('10000\n');
  });

  test('refuses a tree past the limit', async () => {
    const root = tree({ huge: '' });
    fs.truncateSync(join(root, 'huge'), 33 * 2 ** 30);
    expect((await run('--root', root, '--', 'true')).stderr).toContain('too large');
  });
});

describe('each failure names its cause', () => {
  const dynamic = join(scratch(), 'dynamic');
  execFileSync('riscv64-linux-gnu-gcc', ['-xc', '-o', dynamic, '-'], {
    input: 'int main(void) {}',
  });
  const x86 = Buffer.from(fs.readFileSync(dynamic));
  x86.writeUInt16LE(62, 18);
  const root = tree({ x86, dynamic: fs.readFileSync(dynamic), windows: '#!/bin/sh\r\necho\r\n' });

  test.each([
    [['--', '/no/such'], 127, '/no/such: no such program'],
    [['--native', '--', 'no-such'], 127, 'no-such: no such program'],
    [['--root', root, '--', '/x86'], 126, 'is for x86-64, and the guest is riscv64'],
    [['--root', root, '--', '/dynamic'], 127, 'needs /lib/ld-linux-riscv64-lp64d.so.1'],
    [['--root', root, '--', '/windows'], 126, 'Windows line endings'],
    [['--', '/etc'], 126, 'a folder'],
    [['--', '/etc/passwd'], 126, 'chmod +x'],
    [['--root', '/no/such', '--', 'true'], 125, '--root /no/such: no such file'],
    [['--root', dynamic, '--', 'true'], 125, 'this is a file'],
    [['--trace', '/no/such/file', '--', 'true'], 125, '--trace /no/such/file: cannot write it'],
    [['--trace', '/dev/full', '--', 'true'], 125, 'no space left'],
    [['--harts', '9', '--', 'true'], 1, 'from 1 to 8'],
    [['--memory', '512', '--', 'true'], 1, 'with its unit'],
    [['--memory', '1M', '--', 'true'], 1, 'from 64M to 32G'],
    [['--timeout', 'soon', '--', 'true'], 1, 'number of seconds'],
    [[], 1, 'missing required argument'],
  ])('%j', async (args, status, message) => {
    expect(await run(...args)).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('a run that fails to start leaves an earlier trace as it was', async () => {
    const trace = join(tree({ trace: 'earlier' }), 'trace');
    await run('--root', '/no/such', '--trace', trace, '--', 'true');
    expect(fs.readFileSync(trace, 'utf8')).toBe('earlier');
  });

  test.each([
    ['malloc', 0, /^null after \d\d MiB\n$/],
    ['overcommit', 137, /^$/],
  ])('a full pool, on %s', async (how, status, stdout) => {
    const result = await run(
      '--memory',
      '64M',
      '--root',
      fixture('root'),
      '--',
      '/test/limits',
      how,
    );
    expect(result).toMatchObject({ status, stdout: expect.stringMatching(stdout) });
    expect(result.stderr).toMatch(/^desc: limits .*the enclave pool is full.*--memory.*\n$/);
  });

  test('a silent boot', async () => {
    const jumpToItself = Buffer.from([0x6f, 0, 0, 0]);
    const firmware = join(tree({ firmware: jumpToItself }), 'firmware');
    const { ending } = await inGuest('true', { firmware, bootSeconds: 2 });
    expect(ending).toEqual({
      kind: 'failure',
      message: expect.stringContaining('the firmware printed nothing'),
    });
  });

  test('a guest that powers off', async () => {
    expect(await desc(['shell'], 'poweroff -f')).toMatchObject({
      status: 125,
      stderr: expect.stringContaining('powered off'),
    });
  });
});

describe('shell', () => {
  test('runs a piped script as root, and prints only its output', async () => {
    const result = await desc(['shell'], 'id -u\ndesc-run echo in an enclave\nexit 3\n');
    expect(result).toMatchObject({ stdout: '0\nin an enclave\n', stderr: '', status: 3 });
  });

  test('desc-peek reads a plain process, and the hardware denies it an enclave', async () => {
    const trace = join(scratch(), 'trace.jsonl');
    const peek = (runner: string) =>
      `MARK=plain ${runner} cat /tmp/hold & exec 3>/tmp/hold; desc-peek $!; exec 3>&-; wait\n`;
    const result = await desc(
      ['shell', '--trace', trace],
      `mkfifo /tmp/hold\n${peek('')}${peek('desc-run')}`,
    );
    expect(result.stdout).toMatch(/^00000000 /);
    expect(result.stderr).toMatch(/^desc-peek: the read at \w+ was refused.\n$/);
    expect(ofType(readTrace(trace), 'deny')).toMatchObject([{ source: 'hardware', mode: 'S' }]);
  });

  test('is interactive on a terminal', async () => {
    const command = `stty rows 31 cols 97; "${home('desc')}" shell`;
    const terminal = spawn('script', ['-qec', command, '/dev/null']);
    let screen = '';
    terminal.stdout.on('data', (bytes) => (screen += bytes));
    await vi.waitFor(() => expect(screen).toContain('root@desc:/# '), 120_000);
    terminal.stdin.write('stty size; exit 7\r');
    expect((await once(terminal, 'close'))[0]).toBe(7);
    expect(screen).toContain('31 97');
  });
});

test.each(['SIGKILL', 'SIGTERM'] as const)(
  'no emulator outlives a command that gets %s',
  async (signal) => {
    const command = spawn(home('desc'), ['shell']);
    command.stdin.write('echo up\n');
    await once(command.stdout, 'data');
    const emulator = fs
      .readFileSync(`/proc/${command.pid}/task/${command.pid}/children`, 'utf8')
      .trim();
    expect(fs.readFileSync(`/proc/${emulator}/comm`, 'utf8')).toContain('qemu');
    command.kill(signal);
    // The emulator holds the same pipes, so they close only once it is gone too.
    await once(command, 'close');
  },
);

test.each([
  'run',
  'shell',
  'build',
  'doctor',
  'test',
  'bench',
  'up',
  'lab',
  'grade',
  'root',
  'manifest',
  'verify',
  'device-key',
  'trace',
  'gdb',
])('%s has --help', async (name) => {
  expect(await desc([name, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Usage: desc ${name}`),
  });
});

describe('set-up', () => {
  const withCache = (cache: string, command: string, ...args: string[]) =>
    spawnSync(home(command), args, {
      env: { ...process.env, DESC_CACHE: cache },
      encoding: 'utf8',
    });

  test('the doctor tells a built kit from an empty cache, and from one that cannot work', async () => {
    expect((await desc(['doctor'])).stdout).toMatch(/^ok +QEMU$/m);
    expect(withCache(scratch(), 'desc', 'doctor').stdout).toMatch(/^missing +QEMU/m);
    const spaced = withCache(join(scratch(), 'a b'), 'desc', 'doctor');
    expect([spaced.status, spaced.stdout]).toEqual([1, expect.stringMatching(/^PROBLEM +Cache/m)]);
  });

  test('a failed step names itself and its log, and leaves nothing that passes for built', () => {
    const cache = scratch();
    const target = join(cache, 'part-0123');
    const failed = withCache(
      cache,
      'setup/step',
      target,
      'Making it',
      'sh',
      '-c',
      'touch $OUT/half; echo why; false',
    );
    expect(failed.stderr).toContain(
      `why\ndesc: the step 'Making it' failed. Its log is ${cache}/logs/part.log.`,
    );
    expect(fs.existsSync(target)).toBe(false);
    withCache(cache, 'setup/step', target, 'Making it', 'sh', '-c', 'touch $OUT/whole');
    expect(fs.readdirSync(target)).toEqual(['whole']);
  });
});
