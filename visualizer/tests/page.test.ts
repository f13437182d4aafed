// SPDX-License-Identifier: BSD-2-Clause
// The shell and the live views.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  choose,
  data,
  forgive,
  newPage,
  openPage,
  page,
  panel,
  prompt,
  screen,
  sees,
  server,
  shows,
  type,
} from './visit.ts';

const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex');
const TEN_MB = Buffer.from(
  Array.from({ length: 156_250 }, (_, line) => `${sha256(String(line)).slice(1)}\n`).join(''),
);
writeFileSync(join(data, 'files/big'), TEN_MB);

const number = async (text: Promise<string>, pattern: RegExp) =>
  Number(pattern.exec(await text)?.[1].replaceAll(',', ''));

test('sha256sum and bzip2 give the right output over 10 MB, while their events stream', async () => {
  await type('desc-run sha256sum /big');
  await sees(`${sha256(TEN_MB)}  /big`);
  await choose('Enclaves');
  await shows('Enclaves', /sha256sum\s+ended/);

  // The input stays open until Enter, so that the run is seen under way on a host of any speed.
  await type('clear; (cat /big; read </dev/tty) | desc-run bzip2 | sha256sum');
  await shows('Enclaves', /bzip2\s+running/);
  await shows('ePMP', /region\s+0x[0-9a-f]+\s+0x[0-9a-f]+\s.*\srw-/);
  await choose('Calls');
  await shows('Calls', /E2\s+read\s+Linux\s+\d+/);
  await choose('Sharing');
  await shows('Sharing', /E2\s+read\s+write/);
  await type('');
  await sees(`${sha256(execFileSync('bzip2', { input: TEN_MB, maxBuffer: TEN_MB.length }))}  -`);
  await shows('Explanation', 'Nothing has been refused');
});

test('a tab that opens on another view has all that the shell printed meanwhile', async () => {
  const second = await newPage();
  await second.goto(`${server.address.href}#view=labs`);
  await second.getByRole('link', { name: 'Machine' }).waitFor();
  await type('seq 300');
  await sees(/^300$/m);

  await second.getByRole('link', { name: 'Machine' }).click();
  await sees(/^299\n300$/m, second);
  await second.locator('.xterm-helper-textarea').focus();
  await second.keyboard.type('echo $((6 * 7))nd\n');
  await sees('42nd', second);
});

test("root's read is denied and shown, and a reload and a second tab show it still", async () => {
  await type('desc-run sleep 600 &');
  await shows('Sharing', /clock_nanosleep\s+read 16 B\s+16 B\s+open/);
  await choose('Calls');
  await shows('Calls', /rseq\s+unsupported\s+ENOSYS/);
  await type('desc-peek $!; echo pid=$!');
  await sees(/pid=\d+/);
  const [, address, pid] = /read at (\w+) was refused.\npid=(\d+)/.exec(await screen()) ?? [];
  const sentence = `Linux tried to read 8 bytes of enclave 1 (sleep, PID ${pid}) at ${address}, and was denied`;
  await shows('Explanation', sentence);

  await prompt();
  const before = await screen();
  await page.reload();
  await expect.poll(screen).toBe(before);
  await shows('Explanation', sentence);

  const second = await openPage(server.address);
  await second.getByText(sentence).waitFor();
  await second.keyboard.type('echo same-$!\n');
  await sees(`same-${pid}`);
});

test('stty size follows the browser', async () => {
  const sizes: number[][] = [];
  for (const [width, height] of [
    [1366, 768],
    [1800, 1000],
  ]) {
    await page.setViewportSize({ width, height });
    const rows = () => page.locator('.xterm-rows > div').count();
    await expect.poll(rows).toBeGreaterThan(sizes[0]?.[0] ?? 0);
    await type(`clear; printf '%0400d\\n' 0; echo ${width}: $(stty size)`);
    await sees(new RegExp(`^${width}: \\d+ \\d+`, 'm'));
    const size = [await rows(), /^0+/m.exec(await screen())?.[0].length ?? 0];
    expect(await screen()).toContain(`${width}: ${size.join(' ')}\n`);
    sizes.push(size);
  }
  expect(sizes[1][1]).toBeGreaterThan(sizes[0][1]);
});

test('a 64 KiB paste of UTF-8 arrives whole', async () => {
  const text = Array.from(
    { length: 1024 },
    (_, line) => `${sha256(String(line)).slice(0, 54)}é漢🔒\n`,
  ).join('');
  expect(Buffer.byteLength(text)).toBe(64 * 1024);
  await type('echo ready-$?; desc-run sha256sum');
  await sees('ready-0');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('Control+Shift+V');
  await page.keyboard.press('Control+D');
  await sees(`${sha256(text)}  -`);
});

test('Ctrl-C ends a flood of output and events', async () => {
  await choose('Calls');
  await type('desc-run yes');
  await sees(/^(y\n){10}/);
  await expect
    .poll(() => number(panel('Calls').innerText(), /([\d,]+) in all/))
    .toBeGreaterThan(500);
  await page.keyboard.press('Control+C');
  await prompt();
  await type('echo status-$?');
  await sees('status-130');
  await choose('Enclaves');
  await shows('Enclaves', /yes\s+ended/);
});

test('the page says why the machine ended, and the keyboard alone boots another', async () => {
  await choose('Enclaves');
  await type('desc-run true; exit 3');
  await page.getByRole('alert').getByText('The shell exited with status 3.').waitFor();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await shows('Enclaves', 'starts one');
  await prompt();

  await type('reboot -f');
  await page.getByRole('alert').getByText('the guest powered off or reset').waitFor();
  await page.getByRole('button', { name: 'Restart' }).click();
  await prompt();
  await type('echo back-$?');
  await sees('back-0');
});

test("the guest's text stays text, and its queries get one answer", async () => {
  await choose('Enclaves');
  await type(`cp /bin/busybox '/tmp/<h1>x'; desc-run '/tmp/<h1>x'`);
  await shows('Enclaves', '<h1>x');
  expect(await page.locator('h1').count()).toBe(1);

  await type(
    String.raw`clear; stty -echo; printf '\e[5n'; echo asked-$?; read; echo "got ${'$'}{#REPLY}"`,
  );
  await sees('asked-0');
  await type('');
  await sees(`got ${'\x1b[0n'.length}\n`);
});

test('after a dropped connection the page joins the same shell, with nothing doubled', async () => {
  const sockets: Socket[] = [];
  const relay = createServer((near) => {
    const far = connect(Number(server.address.port), '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  onTestFinished(() => void relay.close());
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  await page.goto(
    `http://127.0.0.1:${(relay.address() as AddressInfo).port}/${server.address.search}`,
  );
  await prompt();
  await type('clear; desc-run echo once-$?');
  await sees('once-0');

  const { port } = relay.address() as AddressInfo;
  relay.close();
  for (const socket of sockets) socket.destroy();
  await page.getByRole('alert').getByText('The server does not answer').waitFor();
  relay.listen(port, '127.0.0.1');
  await page.getByRole('status').getByText('Running').waitFor();
  await type('echo again-$?');
  await sees('again-0');
  expect((await screen()).match(/once-0/g)).toHaveLength(1);
  await choose('Enclaves');
  await shows('Enclaves', /echo\s+ended/);
  expect((await panel('Enclaves').innerText()).match(/echo/g)).toHaveLength(1);
  forgive('WebSocket connection');
});
