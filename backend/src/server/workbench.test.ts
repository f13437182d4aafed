// SPDX-License-Identifier: BSD-2-Clause
// The server's machine: its life, and what tabs of every pace get of it.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { desc, scratch } from '../../../tests/support/desc.ts';
import { Tab } from '../../../tests/support/tab.ts';
import { up } from '../../../tests/support/up.ts';
import { EVENTS_IN_FLIGHT, INPUT_IN_FLIGHT, OUTPUT_IN_FLIGHT } from './limits.ts';
import type { Pause } from './protocol.ts';

const PROMPT = 'root@desc:';

async function shellOf(address: URL) {
  const tab = await Tab.open(address);
  await tab.sees(PROMPT);
  return tab;
}

function isRunning(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'] as const)(
  'no emulator outlives a server that gets %s in a flood',
  async (signal) => {
    const server = await up();
    const tab = await shellOf(server.address);
    tab.type('desc-run yes');
    await tab.sees('y\r\ny\r\n');
    const emulators = server.emulators();
    expect(emulators).toHaveLength(1);

    server.child.kill(signal);
    expect((await server.closed)[0]).toBe(signal === 'SIGKILL' ? null : 0);
    if (signal === 'SIGKILL') await expect.poll(() => emulators.some(isRunning)).toBe(false);
    expect(emulators.filter(isRunning)).toEqual([]);
  },
);

test('a hidden tab holds nothing up, is sent little, and then learns everything', async () => {
  const { address } = await up();
  const hidden = await Tab.open(address, { hidden: true });
  const active = await shellOf(address);
  active.type('seq 200000; desc-run dd if=/dev/zero of=/dev/null bs=1 count=5000; echo done-$?');
  await active.sees('done-0');
  await expect.poll(() => active.state?.endedEnclaves.length).toBe(1);

  expect(hidden.bytesOfEvents).toBeLessThan(2 * EVENTS_IN_FLIGHT);
  expect(hidden.text.length).toBeLessThan(4 * OUTPUT_IN_FLIGHT);
  hidden.reveal();
  await hidden.sees('done-0');
  expect(hidden.text).toContain('199999\r\n200000\r\n');
  await expect.poll(() => hidden.state?.endedEnclaves).toEqual(active.state?.endedEnclaves);
  expect(hidden.state?.counts.calls).toBeGreaterThan(2 * 5000);
  expect(hidden.history.event(50_000)).toEqual(active.history.event(50_000));
});

test('the machine runs on, and answers queries, with no tab', async () => {
  const server = await up();
  const first = await shellOf(server.address);
  const [emulator] = server.emulators();
  // dd causes more events than any pipe holds, and the query needs a terminal's answer.
  first.type(
    String.raw`sleep 1; desc-run dd if=/dev/zero of=/dev/null bs=1 count=5000; stty -icanon; printf '\e[6n'; read -d R; exit 7`,
  );
  first.socket.close();
  await expect.poll(() => isRunning(emulator)).toBe(false);

  const second = await Tab.open(server.address);
  await second.sees('5000+0 records out');
  await expect
    .poll(() => second.status)
    .toEqual({ phase: 'ended', reason: 'The shell exited with status 7.' });
  await expect.poll(() => second.state?.endedEnclaves).toMatchObject([{ name: 'dd' }]);
});

test('a burst of restarts leaves one new machine, which has the new files', async () => {
  const data = scratch();
  const server = await up(['--port', '0'], data);
  const tab = await shellOf(server.address);
  const [old] = server.emulators();
  writeFileSync(join(data, 'files/note'), 'from the host');
  tab.text = '';
  for (let count = 0; count < 5; count++) tab.send({ type: 'restart' });
  await tab.sees('You are root');
  tab.type('cat /note');
  await tab.sees('from the host');
  expect(server.emulators()).toHaveLength(1);
  expect(isRunning(old)).toBe(false);
});

test('--root takes the place of the files, and a boot that fails says why', async () => {
  const [data, tree] = [scratch(), scratch()];
  const root = join(scratch(), 'root');
  symlinkSync(tree, root);
  writeFileSync(join(tree, 'note'), 'from the root');
  const { address } = await up(['--port', '0', '--root', root, '--harts', '3'], data);
  writeFileSync(join(data, 'files/note'), 'from the files');
  const tab = await shellOf(address);
  tab.type('cat /note');
  await tab.sees('from the root');
  expect(tab.state?.harts).toHaveLength(3);

  rmSync(root);
  tab.send({ type: 'restart' });
  await expect
    .poll(() => tab.status)
    .toEqual({ phase: 'ended', reason: expect.stringContaining('no such file') });
});

test('a tab that sends input faster than the machine takes it is cut off', async () => {
  const tab = await shellOf((await up()).address);
  tab.type('stty raw -echo; echo deaf-$?; sleep 600');
  await tab.sees('deaf-0');
  for (let count = 0; count < 256; count++) tab.socket.send(Buffer.alloc(INPUT_IN_FLIGHT, 'x'));
  expect((await once(tab.socket, 'close'))[0]).toBe(1008);
});

test('a breakpoint stops the machine and its clock at the one call that matches', async () => {
  const tab = await shellOf((await up()).address);
  const paused = () => expect.poll(() => tab.status?.phase).toBe('paused');
  tab.send({ type: 'break-on', query: 'share syscall=write size=7' });
  tab.type('for word in a bb ccc dddddd e; do desc-run echo $word; done; echo end-$?');
  await paused();
  const { at, last } = tab.status as Pause;
  await expect.poll(() => tab.history.end).toBe(last + 1);
  expect(tab.history.event(at)).toMatchObject({ type: 'share', size: 7 });
  expect(tab.state.endedEnclaves).toHaveLength(3);

  await new Promise((resolve) => setTimeout(resolve, 3000));
  expect([tab.history.end, tab.text.includes('dddddd\r')]).toEqual([last + 1, false]);
  tab.send({ type: 'resume' });
  await tab.sees('end-0');
  expect(tab.history.timeOf(last + 1) - tab.history.timeOf(last)).toBeLessThan(2e9);
});

test('GDB stops at a line of the Manager and of a program, and the page is told', async () => {
  const data = scratch();
  expect((await desc(['gdb', '--data', data])).stderr).toContain('no machine is running');
  const server = await up(['--port', '0'], data);
  const program = join(data, 'files/it');
  const source = 'int secret = 4242; int main(void) { for (;;) __builtin_puts("on"), sleep(1); }';
  execFileSync(
    'riscv64-linux-gnu-gcc',
    ['-g', '-static', '-include', 'unistd.h', '-xc', '-o', program, '-'],
    { input: source },
  );
  const tab = await shellOf(server.address);
  tab.type('desc-run /it');
  await tab.sees('on\r\n');

  const commands = [
    'break windows_open',
    'continue',
    'delete',
    'break desc_return_to_enclave',
    'continue',
    'delete',
    'break puts',
    'continue',
    'print secret',
    'detach',
  ];
  const { stdout } = await desc([
    'gdb',
    '--data',
    data,
    '--program',
    program,
    '--',
    '-batch',
    ...commands.flatMap((line) => ['-ex', line]),
  ]);
  expect(stdout).toMatch(
    /hit Breakpoint 1.* windows_open .*window\.c:\d+\n.*desc_return_to_enclave .*\$1 = 4242/s,
  );
  expect(tab.all('status').map(({ status }) => status)).toContainEqual(
    expect.objectContaining({ phase: 'paused', by: 'debugger' }),
  );
  await expect.poll(() => tab.status?.phase).toBe('running');
});
