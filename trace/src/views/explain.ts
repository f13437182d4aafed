// SPDX-License-Identifier: BSD-2-Clause
// An event in one plain sentence, with the guarantee at work and the firmware that did it.
// A sentence says only what its event shows: in a lab, the Manager may not keep the guarantee.
import type { EventOf, TraceEvent } from '../schema.ts';
import type { MachineState } from '../state.ts';
import type { Denial } from '../state/denials.ts';
import { actorOf } from './actors.ts';
import type { Place } from './firmware.ts';
import { counted, formatResult, formatSize } from './format.ts';

export const GUARANTEES = {
  G1: 'Closed memory',
  G2: 'Hidden registers',
  G3: 'Honest resume',
  G4: 'No way past the Manager',
  G5: 'Exact sharing',
  G6: 'Bound addresses',
  G7: 'Checked results',
  G8: 'Scrubbed memory',
  G9: 'Honest threads',
  G10: 'Registered signals',
  G12: 'Measured code',
};

export type Explanation = [sentence: string, guarantee?: keyof typeof GUARANTEES, place?: Place];

const CAUSES: Partial<Record<EventOf<'mode'>['cause'], string>> = {
  'system-call': 'makes a system call',
  'sbi-call': 'calls the firmware',
  timer: 'is interrupted by the timer',
  'software-interrupt': 'is interrupted by another hart',
  'device-interrupt': 'is interrupted by a device',
  'page-fault': 'touches a page that is not mapped',
  'access-fault': 'touches memory that no ePMP entry allows',
  'illegal-instruction': 'runs an illegal instruction',
  breakpoint: 'hits a breakpoint',
};

const VERBS = {
  none: 'reach',
  read: 'read',
  write: 'write',
  'read-write': 'read and write',
  execute: 'run',
};

const REASONS: Record<Denial['reason'], string> = {
  'pool-closed': 'no window was open there',
  'wrong-direction': 'the window there is open in the other direction only',
  'page-walk': 'a page table lay in the pool, where the page walker may not read',
  'no-region': 'no entry held that address and the Manager would not load one',
  remapped: 'Linux’s page table led to a page that is not bound there',
  permission: 'its region does not permit that',
};

const VIOLATIONS: Record<string, Explanation> = {
  'forged-resume': ['Linux tried to resume it at another place', 'G3'],
  'remapped-page': ['Linux’s page table led to a page that is not bound there', 'G6'],
  'bad-mapping': ['Linux answered a memory call with a wrong address', 'G7'],
  'bad-result': ['Linux answered a call with an impossible result', 'G7'],
  'bad-start': ['it was not started as its manifest says', 'G12'],
  'wrong-file': ['a loaded file is not the one in its manifest', 'G12'],
};

function subjectOf(mode: EventOf<'mode'>['from'], enclave: number): string {
  const { style, name } = actorOf(mode, enclave);
  return style === 'process' ? `A ${name}` : name;
}

function explainSwitch({ from, to, cause, enclave, target }: EventOf<'mode'>): Explanation {
  const trap = `${subjectOf(from, enclave)} ${CAUSES[cause] ?? 'traps'}`;
  if (from === 'U' && to === 'M' && enclave)
    return [`${trap}, and the trap goes to the Manager first (C1).`, 'G2', 'save'];
  if (from === 'U' && enclave)
    return [
      `${trap}, and the trap goes straight to Linux, with the true registers.`,
      'G4',
      'delegation',
    ];
  if (to === 'S' && from === 'M' && enclave)
    return [`The Manager passes enclave ${enclave}’s trap on to Linux (C1).`, 'G2', 'hide'];
  if (to === 'U' && enclave)
    return [
      `The Manager restores enclave ${enclave}’s registers, and runs it at ${target} (C1).`,
      'G3',
      'restore',
    ];
  if (to === 'M' && cause === 'access-fault')
    return [`${trap}, so the Manager looks for an open window.`, 'G1', 'redirect'];
  if (to === 'M') return [`${trap}, which only M-mode can serve.`, undefined, 'fromLinux'];
  if (from === 'M') return [`The firmware returns to ${to === 'S' ? 'Linux' : 'a Linux process'}.`];
  return [
    from === 'U'
      ? `${trap}, and goes straight to Linux: it is no enclave.`
      : 'Linux returns to one of its own processes.',
  ];
}

/** With a `Denial`, it names the memory's owner too. */
export function explainDenial(denial: EventOf<'deny'> & Partial<Denial>): Explanation {
  const { mode, enclave, access, size, address, pa, owner, boundTo, reason } = denial;
  const whose = owner
    ? `of enclave ${owner.id} (${owner.name}, PID ${owner.pid}) at ${owner.va}`
    : 'of the enclave pool';
  const why =
    boundTo && boundTo !== pa
      ? `Linux’s page table led to ${pa} and not to ${boundTo}`
      : REASONS[reason];
  const sentence = `${subjectOf(mode, enclave)} tried to ${VERBS[access]} ${counted(size, 'byte')} ${enclave ? `at ${address}` : whose}, and was denied: ${why}.`;
  return enclave ? [sentence, 'G6', 'judge'] : [sentence, 'G1', 'guard'];
}

function explainEnclave({ id, name, state, violation }: EventOf<'enclave'>): Explanation {
  const [why, guarantee] = VIOLATIONS[violation] ?? [violation];
  const explanations: Record<typeof state, Explanation> = {
    created: [
      `Linux asks for a new enclave for ${name}, and the Manager numbers it ${id}.`,
      'G1',
      'create',
    ],
    running: [
      `Enclave ${id} (${name}) is loaded, and from now on Linux cannot add to it.`,
      'G1',
      'start',
    ],
    killed: [`The Manager ends enclave ${id} (${name}): ${why}.`, guarantee, 'kill'],
    destroyed: [
      `Enclave ${id} (${name}) is gone, and its pages are free for others.`,
      'G8',
      'scrub',
    ],
  };
  return explanations[state];
}

function explainRegion({ enclave, change, va, pa, size, perms }: EventOf<'region'>): Explanation {
  const range = `${formatSize(size)} at ${va}`;
  const explanations: Record<typeof change, Explanation> = {
    map: [`Enclave ${enclave} gets ${range} (${perms}).`, 'G7', 'map'],
    back: [
      `Linux offers pages at ${pa}, and the Manager binds them to enclave ${enclave}’s ${range} (C3).`,
      'G6',
      'back',
    ],
    protect: [
      `Enclave ${enclave} asked for ${range} to be ${perms}, and only so do permissions change.`,
      'G6',
      'protect',
    ],
    discard: [`Enclave ${enclave} gives up the contents of ${range}.`, 'G8', 'scrub'],
    unmap: [
      `Enclave ${enclave} loses ${size > 2 ** 37 ? 'all its memory' : range}.`,
      'G8',
      'scrub',
    ],
  };
  return explanations[change];
}

function explainCall({ enclave, name, handling }: EventOf<'syscall'>): Explanation {
  const call = `Enclave ${enclave} calls ${name}`;
  if (handling === 'forwarded')
    return [`${call}, and the Manager’s table says what Linux may see of it (C2).`, 'G5', 'lookUp'];
  if (handling === 'answered')
    return [`${call}, and the Manager answers without Linux.`, 'G7', 'lookUp'];
  return [
    `${call}, which the table does not allow, so it fails and Linux never hears of it.`,
    'G5',
    'unknown',
  ];
}

function explainEntry({ index, kind, va, pa, size, perms }: EventOf<'epmp'>): Explanation {
  if (kind === 'off')
    return [`The Manager revokes entry ${index}, with all that it allowed.`, undefined, 'revoke'];
  if (kind === 'window')
    return [
      `Entry ${index} now opens ${counted(size, 'byte')} at ${pa} to Linux (${perms}) (C2).`,
      'G5',
      'loadWindow',
    ];
  return [
    `Entry ${index} now binds ${formatSize(size)} at ${va} to physical ${pa}, so no other page will do there (C3).`,
    'G6',
    'loadRegion',
  ];
}

function explainAsOnEpmp(event: TraceEvent): Explanation {
  switch (event.type) {
    case 'machine':
      return [
        `The machine powers on, with ${counted(event.harts, 'hart')} and a pool of ${formatSize(event.poolSize)} for enclaves${event.source === 'hardware' ? '' : '. It has no ePMP, so the Manager enforces entries in software, and tells every event itself'}.`,
      ];
    case 'mode':
      return explainSwitch(event);
    case 'registers':
      return event.owner === 'enclave'
        ? [`These are enclave ${event.enclave}’s true registers.`, 'G2', 'save']
        : [
            `These are the registers that Linux is shown for enclave ${event.enclave}.`,
            'G2',
            'hide',
          ];
    case 'guard':
      return [
        `The Manager sets the guard, which closes ${formatSize(event.size)} at ${event.pa} to Linux on this hart.`,
        'G1',
        'guard',
      ];
    case 'epmp':
      return explainEntry(event);
    case 'miss':
      return [
        `No entry held ${event.address}, which led to ${event.pa}, so the Manager loaded one, and let it try again.`,
        event.enclave ? 'G6' : 'G5',
        event.enclave ? 'judge' : 'loadWindow',
      ];
    case 'deny':
      return explainDenial(event);
    case 'touch':
      return [
        `${subjectOf(event.mode, 0)} was allowed to ${VERBS[event.access]} ${counted(event.size, 'byte')} of the pool, at ${event.pa}.`,
        'G5',
        'loadWindow',
      ];
    case 'bytes':
      return [
        `The ${event.source === 'hardware' ? 'hardware' : 'Manager'} notes the ${counted(event.size, 'shared byte')} at ${event.pa}.`,
      ];
    case 'note': {
      const program =
        event.enclave === 0 ? `A program in ${event.mode}-mode` : `Enclave ${event.enclave}`;
      return [
        `${event.by === 'device' ? "The lab's device" : program} notes "${event.topic}": ${event.values.join(', ')}.`,
      ];
    }
    case 'enclave':
      return explainEnclave(event);
    case 'thread':
      return event.state === 'created'
        ? [
            `Thread ${event.thread} of enclave ${event.enclave} is made, with registers that only the Manager holds.`,
            'G9',
            'thread',
          ]
        : [`Thread ${event.thread} of enclave ${event.enclave} has ended.`, 'G8', 'endThread'];
    case 'region':
      return explainRegion(event);
    case 'syscall':
      return explainCall(event);
    case 'result':
      return [
        `Enclave ${event.enclave}’s call returns ${formatResult(event.value)}.`,
        'G7',
        'result',
      ];
    case 'share':
      return [
        `For ${event.syscall}, Linux may ${VERBS[event.access]} ${counted(event.size, 'byte')} at ${event.va}, and not one more (C2).`,
        'G5',
        'share',
      ];
    case 'unshare':
      return [
        `The call is over, so the Manager closes window ${event.window} (C2).`,
        'G5',
        'unshare',
      ];
    case 'signal':
      return [
        `The Manager turns thread ${event.thread} to the handler that it registered for signal ${event.number}.`,
        'G10',
        'signal',
      ];
    case 'identity':
      return [
        `Enclave ${event.enclave}’s manifest hashes to ${event.identity.slice(0, 16)}…, which is its identity.`,
        'G12',
        'identity',
      ];
    case 'malformed':
      return ['The firmware wrote a record that is no known event.'];
  }
}

export function explain(event: TraceEvent): Explanation {
  const [sentence, guarantee, place] = explainAsOnEpmp(event);
  return [
    sentence,
    guarantee,
    place === 'guard' && event.source === 'manager' ? 'pmpGuard' : place,
  ];
}

/** `state` is the one right after the event, and knows more of a denial. */
export function explainAt({ denials }: MachineState, event: TraceEvent): Explanation {
  return explain(denials.findLast(({ seq }) => seq === event.seq) ?? event);
}

/** The enclave that an event concerns, or else the last that its hart ran. */
export function enclaveOf({ harts }: MachineState, event: TraceEvent): number | undefined {
  if (event.type === 'enclave') return event.id;
  return ('enclave' in event && event.enclave) || harts[event.hart]?.registers?.enclave;
}
