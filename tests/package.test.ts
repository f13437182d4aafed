// SPDX-License-Identifier: BSD-2-Clause
// Installed by npm outside the checkout, the kit runs an enclave, builds a lab and serves the page.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { home } from '../backend/src/kit.ts';
import { scratch } from './support/desc.ts';
import './support/lab.ts';

const run = async (cwd: string, ...[program = '', ...args]: string[]) =>
  (await promisify(execFile)(program, args, { cwd })).stdout.trim();

const archive = async () => {
  const folder = scratch();
  return join(folder, await run(folder, 'npm', 'pack', '--silent', home()));
};

/** Of the files as they are now, committed or not. */
async function repository() {
  const folder = scratch();
  const git = ['git', `--git-dir=${folder}`, `--work-tree=${home()}`, '-c', 'user.name=test'];
  await run(folder, 'git', 'init', '--bare');
  await run(home(), ...git, 'add', '--all');
  await run(home(), ...git, '-c', 'user.email=test@example.org', 'commit', '--message=all');
  return `git+file://${folder}`;
}

test.each([
  ['npm pack', archive],
  ['a git URL', repository],
])('from %s', async (_, source) => {
  const folder = scratch();
  await run(folder, 'npm', 'install', '--prefix', folder, '--no-audit', await source());
  const desc = join(folder, 'node_modules/.bin/desc');
  expect(await run(folder, desc, 'run', '--', 'echo', 'hello')).toBe('hello');
  // The checkout's own are in the cache, so a new lab shows that this copy can build.
  await run(folder, desc, 'lab', 'new', 'installed', '--from', 'confused-deputy');
  await run(folder, desc, 'lab', 'start', 'installed', 'work', '--solution');
  expect(await run(folder, desc, 'grade', 'installed', 'work')).toContain('Score: 100 of 100');

  const server = spawn(desc, ['up', '--port', '0', '--data', scratch()]);
  try {
    const address = String((await once(server.stdout, 'data'))[0]).trim();
    expect(await (await fetch(address)).text()).toContain('<title>');
  } finally {
    server.kill();
  }
});
