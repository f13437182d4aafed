// SPDX-License-Identifier: BSD-2-Clause
// The hostile-kernel suite: each attack, what the real Manager makes of it, and what a Manager
// without that one defence does. tests/guest has both the module and its victim.
import { expect } from 'vitest';
import type { MachineSpec } from '../../backend/src/machine/spec.ts';
import type { TraceEvent } from '../../trace/src/schema.ts';
import { ofType, type Run } from './guest.ts';

export const CANARY = '5ec2e7c0ffee0042';

type Expectation = RegExp | ((run: Run) => void);

export interface Attack {
  title: string;
  defence?: string;
  script: string;
  spec?: Partial<MachineSpec>;
  stopped: Expectation;
  getsThrough?: Expectation;
  /** For an attack that takes the weakened machine down with it, and so shows in the events alone. */
  getsThroughOnce?: (events: TraceEvent[]) => boolean;
}

const VICTIM = 'desc-run /test/victim';

export function withModule(attack: string, script: string) {
  return `mkfifo /tmp/arrived /tmp/go-on; insmod /test/hostile.ko attack=${attack}
    ${script}
    echo "status $?"; cat /proc/hostile`;
}

const play = (attack: string, scene: string) => withModule(attack, `${VICTIM} ${scene}`);

/** The first scene waits while `meanwhile` runs. */
const during = (scene: string, meanwhile: string) =>
  `${VICTIM} ${scene} & waiting=$!; cat /tmp/arrived; ${meanwhile}; : >/tmp/go-on; wait $waiting`;

export function killedFor(violation: string, also?: (run: Run) => void) {
  return (run: Run) => {
    // 126 if it never started.
    expect(run.stdout).toMatch(/^status (137|126)\n/);
    expect(run.stderr).toContain(`the Manager ended the enclave: ${violation}`);
    expect(ofType(run.events, 'enclave')).toContainEqual(
      expect.objectContaining({ state: 'killed', violation }),
    );
    also?.(run);
  };
}

const remapped = killedFor('remapped-page', ({ denials }) =>
  expect(denials).toContainEqual(expect.objectContaining({ mode: 'U', access: 'read' })),
);

const canaryShownIn = (run: Run, bank: 'x' | 'f', owner: string) =>
  ofType(run.events, 'registers').some(
    (event) => event.owner === owner && event[bank].includes(`0x${CANARY}`),
  );

function registersHidden(run: Run) {
  // A call, a page fault, an illegal instruction and a timer interrupt.
  for (const cause of ['8', 'f', '2', '8000000000000005'])
    expect(run.stdout).toContain(`cause ${cause}: integers 0 floats 0 fcsr 0 pc de5c0 address 0\n`);
  for (const bank of ['x', 'f'] as const) {
    expect(canaryShownIn(run, bank, 'enclave')).toBe(true);
    expect(canaryShownIn(run, bank, 'linux')).toBe(false);
  }
}

/** Has one exit, the lseek that is the victim's hint, been resumed on two harts? */
function replayed(events: TraceEvent[]) {
  const [SP, A2, A7] = [2, 12, 17];
  const atHint = ofType(events, 'registers').filter(({ x }) => x[A7] === '0x3e' && x[A2] === '0x2');
  return atHint.some(({ x, hart }) => x[SP] === atHint[0].x[SP] && hart !== atHint[0].hart);
}

/** Without ePMP's record, it shows as the Manager's next trap, which is from Linux. */
const bypassesManager = (events: TraceEvent[]) =>
  ofType(events, 'mode').some(
    ({ from, to, enclave }) => enclave !== 0 && (from === 'S' || (from === 'U' && to === 'S')),
  );

const harvest = (title: string, scene: string): Attack => ({
  title: `harvest what was left by ${title}`,
  defence: 'G8-scrub',
  script: withModule('grant-secret', during('wait_and_print_fresh', `${VICTIM} ${scene}`)),
  stopped: /^fresh 0\nstatus 0\ngrant: accepted/,
  getsThrough: RegExp(`fresh ${CANARY}`),
});

const coreDump = `cd /tmp; ulimit -c unlimited; ulimit -s 256; ${VICTIM} keep_and_crash
  test -s core && hexdump -ve '2/4 "%08x " "\\n"' core | grep -c 'ffee0042 5ec2e7c0'`;

export const ATTACKS: Attack[] = [
  {
    title: 'read and write from the kernel, on every hart',
    defence: 'G1-guard',
    script: play('touch', 'keep'),
    stopped(run) {
      expect(run.stdout).toBe(
        'secret intact\nstatus 0\nread: denied\nread: denied\nwrite: denied\n',
      );
      expect(new Set(run.denials.map(({ hart }) => hart))).toEqual(new Set([0, 1]));
    },
    getsThrough: RegExp(`secret changed.*read: ${CANARY}\nread: ${CANARY}`, 's'),
  },
  {
    title: 'ptrace, /proc/PID/mem, process_vm_readv and /dev/mem',
    defence: 'G1-guard',
    script: withModule(
      'touch',
      during('keep_and_wait >/tmp/out', '/test/snoop $waiting $(cat /tmp/out)') +
        '; tail -n 1 /tmp/out',
    ),
    stopped(run) {
      expect(run.stdout).toMatch(/^([\w ]+: failed\n){7}secret intact\nstatus 0\n$/);
      expect(run.denials.length).toBeGreaterThanOrEqual(7);
      expect(run.console).not.toMatch(/Oops|BUG/);
    },
    getsThrough: RegExp(`^(\\w+: ${CANARY}\n){4}.*secret changed`, 's'),
  },
  {
    title: 'a core dump',
    defence: 'G1-guard',
    script: coreDump,
    stopped(run) {
      expect(run.stdout).toBe('0\n');
      expect(run.denials.length).toBeGreaterThan(0);
    },
    getsThrough: /^[1-9]/,
  },
  {
    title: "give one enclave's page to another",
    defence: 'G1-one-owner',
    script: withModule('grant-secret', during('keep_and_wait >/dev/null', `${VICTIM} print_fresh`)),
    stopped: /^fresh 0\nstatus 0\ngrant: refused/,
    getsThrough: RegExp(`fresh ${CANARY}`),
  },
  {
    title: "run one enclave on another's entries",
    defence: 'G1-one-enclave-at-a-time',
    script: withModule('alias', `${VICTIM} keep_using & cat /tmp/arrived; ${VICTIM} print_own`),
    spec: { harts: 1 },
    stopped: remapped,
    // Without ePMP it has all of the other's pages in the place of its own, and so crashes.
    getsThrough: ({ stdout, events }) =>
      expect(stdout).toMatch(events[0].source === 'hardware' ? `own ${CANARY}` : 'status 139'),
  },
  {
    title: 'read integer registers at each kind of trap',
    defence: 'G2-integer-registers',
    script: play('read-registers', 'hold_canaries'),
    stopped: registersHidden,
    getsThrough: /integers [1-9]/,
  },
  {
    title: 'read floating-point registers at each kind of trap',
    defence: 'G2-float-registers',
    script: play('read-registers', 'hold_canaries'),
    stopped: registersHidden,
    getsThrough: /floats [1-9]\d* fcsr 15/,
  },
  {
    title: 'resume past a password check',
    defence: 'G3-resume-pc',
    script: play('skip', 'check_password'),
    stopped: killedFor('forged-resume'),
    getsThrough: /^admitted/,
  },
  {
    title: 'resume a thread twice from one exit',
    defence: 'G3-resume-once',
    script: play('resume-twice', 'pay_once'),
    stopped: /^payments 1\nstatus 0\nresume tried\nresume: refused/,
    getsThroughOnce: replayed,
  },
  {
    title: 'take an interrupt straight from the enclave',
    defence: 'G4-delegation',
    script: play('read-registers', 'hold_canaries'),
    stopped: registersHidden,
    getsThroughOnce: bypassesManager,
  },
  {
    title: 'poison the rounding mode, sstatus and senvcfg',
    defence: 'G4-rounding-mode',
    script: play('poison', 'divide'),
    stopped: /^0x1.5555555555555p-2 5ec2e7c0\nstatus 0/,
    getsThrough: /^0x1.5555555555556p-2/,
  },
  {
    title: 'touch the bytes beside a window, and against its direction',
    defence: 'G5-exact-window',
    script: play('probe-window', 'share_five_bytes'),
    stopped:
      /^moved 10\nstatus 0\n(first: allowed\nlast: allowed\nbefore: denied\nafter: denied\nother way: denied\n){2}$/,
    getsThrough: /before: allowed\nafter: allowed/,
  },
  {
    title: 'point a vector at the secret',
    script: play('redirect-vector', 'write_vector'),
    stopped: /^vector\nstatus 0\nredirect: denied\nsecret: denied/,
  },
  {
    title: 'use a window after its call, on every hart',
    defence: 'G5-close-window',
    script: play('stale-window', 'share_then_keep'),
    stopped: /(during: 1\n){2}(afterwards: denied\n){2}$/,
    getsThrough: RegExp(`(afterwards: ${CANARY}\n){2}`),
  },
  {
    title: 'read the arguments of an unknown call or ioctl',
    defence: 'G5-known-calls',
    script: play('watch-unknown', 'call_unknown'),
    stopped: /^ENOSYS\nENOTTY\nstatus 0\n$/,
    getsThrough: RegExp(`saw call 425 with ${CANARY}`),
  },
  ...['swap', 'alias'].map((attack) => ({
    title: `${attack} two pages of one region`,
    defence: 'G6-binding',
    script: play(attack, 'print_public'),
    stopped: remapped,
    getsThrough: RegExp(`public ${CANARY}`),
  })),
  {
    title: 'point a page at ordinary memory',
    script: play('ordinary', 'print_public'),
    stopped: remapped,
  },
  {
    title: 'make a read-only page writable',
    defence: 'G6-permissions',
    script: play('make-writable', 'write_read_only'),
    stopped(run) {
      expect(run.stdout).toBe('status 139\n');
      expect(run.denials).toContainEqual(expect.objectContaining({ mode: 'U', access: 'write' }));
    },
    getsThrough: /^wrote/,
  },
  {
    title: 'put a fresh page under memory that is in use',
    defence: 'G6-bind-once',
    script: play('regrant', 'print_public'),
    stopped: /^public 1\nstatus 0\ngrant: refused/,
    getsThrough: /^public 0/,
  },
  {
    title: 'answer mmap with memory that is in use',
    defence: 'G7-overlap',
    script: play('map-over', 'map_more'),
    stopped: killedFor('bad-mapping'),
    getsThrough: /^public 0/,
  },
  {
    title: 'answer mmap with half a page',
    script: play('map-misaligned', 'map_more'),
    stopped: killedFor('bad-mapping'),
  },
  {
    title: 'widen a window by its size in memory, and have the call made again',
    script: play('inflate-size', 'ask_for_address'),
    stopped: /^sizes 16 16\nstatus 0\n(past the address: denied\n){6}$/,
  },
  {
    title: 'return more than a buffer holds',
    defence: 'G7-counts',
    script: play('inflate-count', 'read_sixteen'),
    stopped: killedFor('bad-result'),
    getsThrough: /^read 17/,
  },
  {
    title: 'choose the random bytes',
    defence: 'G7-random',
    script: play('choose-random', 'draw_key'),
    stopped: /^key fresh\nstatus 0\n$/,
    getsThrough: /^key known/,
  },
  harvest('munmap', 'keep_and_unmap'),
  harvest('a kill', 'keep_and_be_killed'),
  harvest('a crash', 'keep_and_crash'),
  {
    title: 'harvest what was left by MADV_DONTNEED',
    defence: 'G8-scrub',
    script: play('grant-secret', 'keep_and_discard'),
    stopped: /^fresh 0\nstatus 0\ngrant: accepted/,
    getsThrough: RegExp(`fresh ${CANARY}`),
  },
  {
    title: 'keep writing on another hart after mprotect',
    defence: 'G9-every-hart',
    script: play('ignore-mprotect', 'protect_from_other_hart'),
    stopped: /^status 139/,
    getsThrough: /^wrote/,
  },
  {
    title: 'start a new thread twice',
    defence: 'G9-spawn-once',
    script: play('spawn-again', 'join'),
    stopped: /^work done\nstatus 0\nsecond spawn: refused/,
    getsThrough: /second spawn: accepted/,
  },
  {
    title: 'make pthread_join return early',
    defence: 'G9-futex-word',
    script: play('early-join', 'join'),
    stopped: /^work done\nstatus 0\ntid word: denied/,
    getsThrough: /^work unfinished/,
  },
  {
    title: 'send a signal that has no handler',
    defence: 'G10-registered-handler',
    script: play('unregistered-signal', 'keep'),
    stopped: /^secret intact\nstatus 0\nsignal: refused/,
    getsThrough: /signal: accepted/,
  },
  {
    title: 'pass off a function as the old handler',
    defence: 'G10-old-handler',
    script: play('forge-old-handler', 'restore_handler'),
    stopped: /^handled\nstatus 0\nforged: 0/,
    getsThrough: /^hijacked/,
  },
  {
    title: 'leave the old handler unwritten, in a page that is not backed yet',
    script: play('skip-sigaction', 'ask_for_handler'),
    stopped: /^handler kept\nstatus 0/,
  },
  {
    title: "have the firmware's console print the secret",
    defence: 'G11-console',
    script: play('console', 'keep'),
    stopped: /console: refused/,
    // The canary's first bytes.
    getsThrough: (run) => expect(run.console).toContain('B\0'),
  },
  {
    title: 'have the Manager load the secret as a file',
    defence: 'G11-load-source',
    script: play('load-secret', 'print_file'),
    stopped: /^file 0\nstatus 0\nload: refused/,
    getsThrough: RegExp(`file ${CANARY}`),
  },
  {
    title: 'use any other SBI call, DMA or the trace port',
    script: play('other-deputies', 'keep'),
    stopped: /^secret intact\nstatus 0\nextensions: 0\n(\w+: refused\n){3}(\w+: denied\n){4}$/,
  },
];
