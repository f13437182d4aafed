// SPDX-License-Identifier: BSD-2-Clause
// Unmodified programs behave in an enclave as they do in a plain process.
import { describe, expect, test } from 'vitest';
import type { MachineSpec } from '../backend/src/machine/spec.ts';
import { inGuest as onAny, MACHINES, ofType } from './support/guest.ts';

/** Fails the script if the pool is not as free at its end as at its start. */
const withLeakCheck = (script: string) =>
  `before=$(cat /proc/desc); ${script}\n status=$?; test "$before" = "$(cat /proc/desc)" && exit $status; exit 99`;

describe.each(MACHINES)('%s', (machine) => {
  const inGuest = (script: string, spec: Partial<MachineSpec> = {}) =>
    onAny(script, { ...spec, machine });

  describe.each([
    ['memory', 2, 'change_at_random'],
    ['buffers', 2, 'bad_pointers'],
    ['signals', 2, 'block_and_nest'],
    ['threads', 1, 'cancel'],
    ['threads', 2, 'cancel'],
    ['threads', 8, 'cancel'],
  ])('%s on %i harts', (program, harts, lastPart) => {
    test('matches a plain process, logs no denial and leaks nothing', async () => {
      const run = await inGuest(
        withLeakCheck(`/test/${program} >/tmp/plain; desc-run /test/${program} >/tmp/enclave
        cat /tmp/enclave; cmp /tmp/plain /tmp/enclave`),
        { harts },
      );
      expect(run.stdout).toMatch(RegExp(`${lastPart}\n$`));
      expect(run.ending).toEqual({ kind: 'exit', status: 0 });
      expect(run.denials).toEqual([]);
      expect(run.console).not.toMatch(/BUG|WARNING|Oops/);
      expect(ofType(run.events, 'unshare').length).toBe(ofType(run.events, 'share').length);
    });
  });

  test('Linux preempts and migrates enclaves, more of them than there are harts', async () => {
    const run = await inGuest(`head -c 3000000 /dev/urandom >/tmp/data; sha256sum /tmp/data
    for i in 1 2 3 4 5; do desc-run sha256sum /tmp/data & done; wait
    mkfifo /tmp/spinning; desc-run sh -c ': >/tmp/spinning; while :; do :; done' & cat /tmp/spinning
    ticks() { awk '{ print $14 + $15 }' /proc/$!/stat; }
    for mask in 1 2 1; do
      taskset -p $mask $! >/dev/null; enough=$(($(ticks) + 20))
      until [ $(ticks) -ge $enough ]; do sleep 0.1; done
    done`);
    const lines = run.stdout.trim().split('\n');
    expect(lines).toEqual(Array(6).fill(lines[0]));
    const preempted = ofType(run.events, 'mode').filter(
      ({ enclave, from, cause }) => enclave === 6 && from === 'U' && cause === 'timer',
    );
    expect(new Set(preempted.map(({ hart }) => hart))).toEqual(new Set([0, 1]));
  });

  test('pipes join enclaves', async () => {
    const run = await inGuest(
      'desc-run seq 100000 | desc-run gzip | desc-run gunzip | desc-run tail -n 1',
    );
    expect(run.stdout).toBe('100000\n');
    expect(run.denials).toEqual([]);
  });

  test('ps shows an enclave, and touches none of it', async () => {
    const run = await inGuest(`mkfifo /tmp/hold; desc-run cat /tmp/hold & exec 3>/tmp/hold
    ps; cat /proc/$!/status /proc/$!/smaps /proc/$!/environ >/dev/null; cat /proc/$!/maps`);
    expect(run.stdout).toMatch(/root +cat \/tmp\/hold\n/);
    expect(run.stdout).toMatch(/busybox\n.*\[heap\]\n.*\[stack\]\n/s);
    expect(run.denials).toEqual([]);
  });

  test('a sleep that is stopped and continued goes on, with the same windows', async () => {
    const run = await inGuest(
      `desc-run sleep 4 &
    until grep -q nanosleep /proc/$!/wchan; do :; done
    kill -STOP $!; until grep -q stopped /proc/$!/status; do :; done; kill -CONT $!; wait $!`,
      { deterministic: true },
    );
    expect(run.ending).toMatchObject({ kind: 'exit', status: 0 });
    const sleeps = ofType(run.events, 'syscall').filter(({ name }) => name === 'clock_nanosleep');
    expect(sleeps.length).toBe(2);
    expect(sleeps[1].args).toEqual(sleeps[0].args);
    expect(run.denials).toEqual([]);
  });

  test('what an enclave cannot do fails cleanly, and shows in the trace', async () => {
    const run = await inGuest('desc-run /test/limits calls');
    expect(run.stdout).toBe(
      'io_uring_setup: ENOSYS\nnumber 9999: ENOSYS\nfork: ENOSYS\nexec: ENOSYS\nshared file: ENODEV\n',
    );
    const unsupported = ofType(run.events, 'syscall').filter(
      ({ handling }) => handling === 'unsupported',
    );
    expect(unsupported.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['io_uring_setup', 'unknown', 'clone', 'execve']),
    );
  });

  test('enclaves that start, unmap and die at once on four harts never deadlock', async () => {
    const run = await inGuest(
      withLeakCheck(`for hart in 1 2 3 4; do (for i in 1 2 3 4 5 6; do
      desc-run /test/threads >/dev/null & sleep 0.$i; kill -9 $!; wait; done) & done 2>/dev/null; wait`),
      { harts: 4, trace: false },
    );
    expect(run.ending).toEqual({ kind: 'exit', status: 0 });
    expect(run.console).not.toMatch(/BUG|WARNING|Oops/);
  });

  test('after 1,000 enclaves, some killed in mid-call, the pool is as free as at boot', async () => {
    // The last program needs nearly all of the pool, so the Manager must agree with Linux.
    // Random addresses would move its stack and heap, and so change how much of those is backed.
    const run = await inGuest(
      withLeakCheck(`echo 0 >/proc/sys/kernel/randomize_va_space
      mkfifo /tmp/hold; desc-run /test/limits malloc
      for i in $(seq 100); do
        for j in 1 2 3 4 5 6 7 8 9; do desc-run true || exit; done
        desc-run cat /tmp/hold & exec 3>/tmp/hold; kill -9 $!; wait; exec 3>&-
      done 2>/dev/null; desc-run /test/limits malloc`),
      { trace: false, memory: 128 * 2 ** 20 },
    );
    const [first, last] = [...run.stdout.matchAll(/null after (\d+)/g)].map(([, mib]) =>
      Number(mib),
    );
    expect(run.ending).toEqual({ kind: 'exit', status: 0 });
    expect(first).toBeGreaterThan(55);
    expect(last).toBe(first);
  });
});
