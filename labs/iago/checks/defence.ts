// SPDX-License-Identifier: BSD-2-Clause
// The defence half: false answers to memory calls, each with an honest twin.
import {
  coinsFor,
  drawnPage,
  endedAt,
  hex,
  judgesOfTwins,
  loadModule,
  PAGE,
  setParameters,
  twinsOf,
  type Draw,
  type Scenario,
} from '../../common/checks/index.ts';

const USER_END = 1n << 38n;

interface Lie {
  check: string;
  call: 'mmap' | 'fixed' | 'mremap' | 'brk';
  story: string;
  /** For brk, what is added to the break that was asked for. */
  answer: bigint;
}

function scenario(name: string, draw: Draw, base: bigint, lies: Lie[]): Scenario {
  const trials = twinsOf(lies, draw, name);
  const script = trials.flatMap(({ attack: { call, answer } }) => [
    setParameters({
      how: call === 'brk' ? 'off-by' : 'exactly',
      answer: hex(answer),
    }),
    `desc-run /lab/probe ${hex(base)} ${call}`,
  ]);
  return {
    name,
    script: [loadModule('lie'), ...script].join('\n'),
    coins: coinsFor(trials),
    judges: judgesOfTwins(trials, (evidence, { attack, enclave }) =>
      endedAt(evidence, enclave, 'system-call', `answered ${attack.story}`),
    ),
  };
}

export function defence(draw: Draw): Scenario[] {
  const base = drawnPage(draw, 'base');
  /** guest/probe.c says what lies where. */
  const page = (index: number): bigint => base + BigInt(index) * PAGE;
  return [
    scenario('mmap', draw, base, [
      {
        check: 'inside',
        call: 'mmap',
        story: 'mmap with an address in live memory',
        answer: page(8 + draw('inside', 4)),
      },
      {
        check: 'partly',
        call: 'mmap',
        story: 'mmap with a range that ends in live memory',
        answer: page(3 + draw('tail', 3)),
      },
      {
        check: 'partly',
        call: 'mmap',
        story: 'mmap with a range that encloses live memory',
        answer: page(7),
      },
      {
        check: 'impossible',
        call: 'mmap',
        story: 'mmap with no multiple of a page',
        answer: page(48) + 8n,
      },
      { check: 'impossible', call: 'mmap', story: 'mmap with 0', answer: 0n },
      {
        check: 'impossible',
        call: 'mmap',
        story: "mmap with the kernel's addresses",
        answer: USER_END,
      },
    ]),
    scenario('others', draw, base, [
      { check: 'fixed', call: 'fixed', story: 'MAP_FIXED with another address', answer: page(48) },
      { check: 'remap', call: 'mremap', story: 'mremap with live memory', answer: page(7) },
      {
        check: 'remap',
        call: 'mremap',
        story: 'that mremap grew in place, over live memory',
        answer: page(16),
      },
      {
        check: 'brk',
        call: 'brk',
        story: 'brk with a higher break than was asked for',
        answer: PAGE,
      },
      {
        check: 'brk',
        call: 'brk',
        story: 'brk with a lower one',
        answer: BigInt.asUintN(64, -PAGE),
      },
    ]),
  ];
}
