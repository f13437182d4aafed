// SPDX-License-Identifier: BSD-2-Clause
// The lines of the Manager that explanations point to. Each is found by its text, so it may move.

export const PLACES = {
  save: ['trap.S', 'trap_from_enclave:'],
  hide: ['trap.S', 'trap_to_linux:'],
  restore: ['trap.S', 'return_to_enclave:'],
  fromLinux: ['trap.S', 'trap_from_linux:'],
  delegation: ['mode-switch.c', 'csr_write(CSR_MIDELEG, 0);'],
  judge: ['mode-switch.c', 'verdict = binding_check('],
  loadRegion: ['mode-switch.c', 'enforce->allow_region('],
  guard: ['enforce-epmp.c', 'csr_write(CSR_EPMP_GUARD_SIZE,'],
  pmpGuard: ['enforce-pmp.c', 'csr_set(CSR_PMPCFG2, POOL_BITS(PMP_A_TOR));'],
  revoke: ['hart.c', 'static void revoke_here('],
  redirect: ['linux-traps.c', 'sbi_trap_redirect('],
  lookUp: ['syscall.c', 'const struct syscall *row = syscall_row('],
  unknown: ['syscall.c', 'outcome = refuse(thread, ENOSYS);'],
  result: ['syscall.c', 'enum desc_violation violation = check_result('],
  share: ['window.c', 'thread->windows[thread->window_count++] ='],
  loadWindow: ['window.c', 'enforce->allow_window('],
  unshare: ['window.c', 'harts_revoke(0,'],
  map: ['address-space.c', 'void space_map('],
  back: ['address-space.c', 'if (!pool_claim(pa, size))'],
  protect: ['address-space.c', 'void space_protect('],
  scrub: ['pool.c', 'zero_pages(pa, size);'],
  create: ['enclave.c', 'long enclave_create('],
  start: ['enclave.c', 'violation = check_start('],
  kill: ['enclave.c', 'enclave->violation = violation;'],
  thread: ['thread.c', 'struct thread *thread_create('],
  endThread: ['thread.c', 'void thread_destroy('],
  signal: ['signal.c', 'thread->registers.pc = action->handler;'],
  identity: ['manifest.c', 'enclave->identity ='],
} as const;

export type Place = keyof typeof PLACES;

export interface Excerpt {
  file: string;
  line: number;
  firstLine: number;
  lines: string[];
}

export type Excerpts = Partial<Record<Place, Excerpt>>;

const CONTEXT = 12;

/** A place that an edit has removed is left out. */
export function excerptsFrom(read: (file: string) => string): Excerpts {
  const found = Object.entries(PLACES).flatMap(([place, [name, text]]) => {
    const file = `firmware/manager/${name}`;
    const lines = read(file).split('\n');
    const index = lines.findIndex((line) => line.includes(text));
    const first = Math.max(0, index - CONTEXT);
    const excerpt = {
      file,
      line: index + 1,
      firstLine: first + 1,
      lines: lines.slice(first, index + CONTEXT + 1),
    };
    return index < 0 ? [] : [[place, excerpt] as const];
  });
  return Object.fromEntries(found);
}
