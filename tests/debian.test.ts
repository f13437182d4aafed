// SPDX-License-Identifier: BSD-2-Clause
// Dynamically linked programs, ours and Debian's, give the same results as plain processes.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { desc, scratch } from './support/desc.ts';
import { debian, inGuest, MACHINES } from './support/guest.ts';

const NUMPY = `import numpy, threading, signal, os
signal.signal(signal.SIGUSR1, lambda *_: print("signalled")); os.kill(os.getpid(), signal.SIGUSR1)
a = numpy.random.default_rng(1).random((60, 60))
solver = threading.Thread(target=lambda: print(numpy.linalg.solve(a, a[0]).sum(), abs(numpy.fft.fft(a)).sum()))
solver.start(); solver.join()`;

const SQL = `create table t as select value, value * value % 1009 as square from generate_series(1, 20000);
  create index i on t(square); select count(distinct square), sum(value) from t; pragma integrity_check;`;

test.each([
  ['C++ exceptions and dlopen', 2, '$run /test/exceptions', /open_and_close_a_library\n$/],
  ...[1, 4, 8].map(
    (harts) =>
      ['OpenMP', harts, '$run /test/openmp', RegExp(`^${harts} threads.*tasks 6765`)] as const,
  ),
  ['Python with NumPy', 2, `$run python3 -c '${NUMPY}'`, /^signalled\n[-\d. ]+\n$/],
  ['SQLite', 2, `rm -f /tmp/db; $run sqlite3 /tmp/db '${SQL}'`, /^505\|200010000\nok\n$/],
  ['primesieve', 4, '$run primesieve 1e8 --quiet', /^5761455\n$/],
  [
    'xz -T',
    4,
    'seq 200000 | $run /bin/xz -1 -T4 --block-size=200K | $run /bin/xz -d -T4 | tail -n 1',
    /^200000\n$/,
  ],
  [
    'a TCP server and four clients',
    2,
    `($run /test/server 4 &) | cat; for i in 1 2 3 4; do seq 20000 | $run busybox nc localhost 7777 | wc -l & done; wait`,
    /^(20000\n){4}$/,
  ],
] as const)('%s on %i harts', async (_, harts, script, output) => {
  const spec = { root: debian(), harts, trace: false, env: ['OMP_WAIT_POLICY=passive'] };
  const plain = await inGuest(`run=; ${script}`, spec);
  for (const machine of MACHINES) {
    const enclave = await inGuest(`run=desc-run; ${script}`, { ...spec, machine });
    expect(enclave.stdout, `${machine}: ${enclave.stderr}`).toMatch(output);
    expect([enclave.stdout, enclave.stderr, enclave.ending]).toEqual([
      plain.stdout,
      '',
      { kind: 'exit', status: 0 },
    ]);
  }
});

describe('./desc root', () => {
  test('makes a tree that runs, and adds to it', async () => {
    const tree = join(scratch(), 'a tree');
    expect((await desc(['root', tree, 'hello'])).status).toBe(0);
    expect((await desc(['root', tree, 'mawk'])).status).toBe(0);
    const script = `desc-run hello | desc-run /etc/alternatives/awk '{ print $2 }'`;
    expect((await desc(['shell', '--root', tree], script)).stdout).toBe('world!\n');
  });

  test('leaves Python nothing to compile', async () => {
    const run = await inGuest('python3 -v -c "import json" 2>&1', { root: debian(), trace: false });
    expect(run.stdout).toMatch(/decoder.cpython-\d+.pyc matches/);
    expect(run.stdout).not.toContain('stale');
  });

  test('refuses an unknown package, an option for a name, and a folder of other files', async () => {
    const mine = scratch();
    expect((await desc(['root', mine, 'no-such-package'])).stderr).toContain(
      'Unable to locate package no-such-package',
    );
    expect((await desc(['root', mine, '--', '-oDebug=1'])).stderr).toContain(
      'not the name of a Debian package',
    );
    fs.writeFileSync(join(mine, 'notes'), '');
    expect(await desc(['root', mine, 'hello'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('holds other files'),
    });
  });
});
