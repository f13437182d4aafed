// SPDX-License-Identifier: BSD-2-Clause
// Manifests, quotes and sealing keys, through the commands and the worked example.
import fc from 'fast-check';
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { verifyQuote } from '../backend/src/attestation/quote.ts';
import { home } from '../backend/src/kit.ts';
import { desc, readTrace, scratch } from './support/desc.ts';
import { debian, fixture, inGuest, ofType } from './support/guest.ts';

const root = debian();
const [NONCE, KEY] = ['11'.repeat(32), '22'.repeat(32)];

async function manifestOf(argv: string[], options: string[] = [], tree = root) {
  const file = join(scratch(), 'manifest');
  const made = await desc(['manifest', '--root', tree, '--out', file, ...options, '--', ...argv]);
  expect(made).toMatchObject({ status: 0, stderr: '' });
  const run = (...more: string[]) =>
    desc(['run', '--root', tree, '--manifest', file, ...more, '--', ...argv]);
  return { file, identity: made.stdout.trim(), run };
}

describe('a quote', async () => {
  const { file, identity, run } = await manifestOf([
    '/test/attested',
    'quote',
    'seal',
    'bad-pointer',
  ]);
  const trace = join(scratch(), 'trace');
  const lines = (await run('--trace', trace)).stdout.split('\n');
  const quote = Buffer.from(lines[0], 'hex');
  const device = (await desc(['device-key'])).stdout.trim();
  const verify = (...args: string[]) =>
    desc(['verify', '-', '--identity', identity, '--nonce', NONCE, ...args], quote);

  test('binds the identity to the nonce and the key', async () => {
    expect(await verify()).toMatchObject({ status: 0, stdout: `${KEY}\n` });
    expect(execFileSync('b2sum', [file], { encoding: 'utf8' }).slice(0, 64)).toBe(identity);
    expect(ofType(readTrace(trace), 'identity')).toMatchObject([{ identity }]);
    expect(lines[2]).toBe('EFAULT');
  });

  test.each([
    ['--identity', 'another enclave'],
    ['--nonce', 'another nonce'],
    ['--device', 'did not sign'],
  ])('is refused under another %s', async (option, why) => {
    expect(await verify(option, KEY)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(why),
    });
  });

  test('is refused with any bit changed', () => {
    fc.assert(
      fc.property(fc.nat(8 * quote.length - 1), (bit) => {
        const changed = Buffer.from(quote);
        changed[bit >> 3] ^= 1 << (bit % 8);
        expect(verifyQuote(changed, { device, identity, nonce: NONCE })).toHaveProperty('problem');
      }),
    );
  });

  test('and the sealing key are the same at other load addresses, in another boot', async () => {
    expect((await run()).stdout.split('\n')).toEqual(lines);
  });

  test('a sealing key belongs to one identity on one device', async () => {
    const other = await manifestOf(['/test/attested', 'quote', 'seal']);
    const elsewhere = await inGuest('', {
      job: { kind: 'enclave', argv: ['/test/attested', 'quote', 'seal', 'bad-pointer'] },
      root,
      manifest: fs.readFileSync(file),
    });
    const keys = [
      lines[1],
      (await other.run()).stdout.split('\n')[1],
      elsewhere.stdout.split('\n')[1],
    ];
    expect(keys).toEqual(Array(3).fill(expect.stringMatching(/^\w{64}$/)));
    expect(new Set(keys).size).toBe(3);
  });
});

describe('measured programs run as others do', () => {
  test.each([
    [
      'at a fixed address',
      ['/test/attested-fixed', 'world'],
      ['--env', 'HOME=/é'],
      'HOME=/é, 100 ticks\n',
    ],
    [
      'with a listed data file',
      ['/test/attested', '/test/plugin.so'],
      ['--with', '/test/plugin.so'],
      'mapped \x7fELF\x02\x01\x01\n',
    ],
    [
      'with threads and dlopen',
      ['/test/exceptions'],
      ['--with', '/test'],
      /open_and_close_a_library\n$/,
    ],
    [
      'Python and NumPy',
      ['python3', '-c', 'import numpy; print(numpy.arange(9).sum())'],
      ['--with', '/usr/lib/python3', '--with', '/usr/lib/python3.13'],
      '36\n',
    ],
  ])('%s', async (_, argv, options, output) => {
    const result = await (await manifestOf(argv, options)).run();
    expect(result).toMatchObject({ status: 0, stdout: expect.stringMatching(output) });
  });

  test('a static one, which leaves the pool free', async () => {
    const { file } = await manifestOf(['/test/memory'], [], fixture('root'));
    const script = `cat /proc/desc; echo ${fs.readFileSync(file, 'base64')} | base64 -d >/tmp/manifest
      desc-run --manifest /tmp/manifest /test/memory other 2>&1; desc-run --manifest /etc/passwd true 2>&1; cat /proc/desc`;
    const { stdout } = await desc(['shell', '--root', fixture('root')], script);
    expect(stdout).toMatch(/^(Pool.*)desc: memory .*bad-start.*manifest is damaged[^\n]*\n\1$/s);
    expect((await (await manifestOf(['/test/signals'], [], fixture('root'))).run()).status).toBe(0);
  });
});

test.each([
  [['--', '/no/such'], '/no/such: no such program'],
  [['--', '/usr/lib/python3.13/os.py'], 'name its interpreter'],
  [['--with', '/no/such', '--', 'xz'], '/no/such: no such file'],
  [['--out', '/no/such/file', '--', 'xz'], 'cannot write it'],
])('manifest %j names the cause', async (args, message) => {
  const result = await desc(['manifest', '--root', root, '--out', join(scratch(), 'out'), ...args]);
  expect(result).toMatchObject({ status: 125, stderr: expect.stringContaining(message) });
});

test('the data provider releases its data to the measured analyst, and to no other', async () => {
  const { file, identity } = await manifestOf(['/analyst']);
  const other = await manifestOf(['/analyst'], ['--env', 'A=b']);
  const device = (await desc(['device-key'])).stdout.trim();
  const data = join(scratch(), 'data');
  fs.writeFileSync(data, '120\n135\n141\n');
  const provide = (...options: string[]) =>
    spawnSync(
      'node_modules/.bin/tsx',
      [
        'examples/data-provider/provider.ts',
        data,
        identity,
        device,
        home('desc'),
        'run',
        '--root',
        root,
        ...options,
        '/analyst',
      ],
      { encoding: 'utf8' },
    );

  expect(provide('--manifest', file)).toMatchObject({
    status: 0,
    stdout: 'The mean of 3 records is 132.\n',
  });
  for (const options of [['--manifest', other.file], ['--native'], []])
    expect(provide(...options)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('Nothing was sent'),
    });
});
