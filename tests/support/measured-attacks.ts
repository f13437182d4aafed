// SPDX-License-Identifier: BSD-2-Clause
// The attacks on G12: root runs something other than what a manifest says, under its identity.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { measure } from '../../backend/src/attestation/measure.ts';
import { killedFor, withModule, type Attack } from './attacks.ts';
import { scratch } from './desc.ts';
import { debian, fixture } from './guest.ts';

const LIBRARIES = 'usr/lib/riscv64-linux-gnu';
const ARGV = ['/test/attested', 'one', 'two', 'world', 'plugin', '/etc/hosts'];

const root = scratch();
for (const path of ['test', `${LIBRARIES}/libc.so.6`, 'usr/lib/ld-linux-riscv64-lp64d.so.1'])
  fs.cpSync(join(debian(), path), join(root, path), { recursive: true, dereference: true });
fs.symlinkSync('usr/lib', join(root, 'lib'));
fs.copyFileSync(fixture('root/test/hostile.ko'), join(root, 'test/hostile.ko'));
fs.writeFileSync(
  join(root, 'manifest'),
  await measure({ root, argv: ARGV, with: ['/test/plugin.so'] }),
);

const RUN = `desc-run --manifest /manifest ${ARGV.join(' ')}`;
const asRoot = (script: string) => `${script}; echo "status $?"`;

const attacks: Attack[] = [
  {
    title: 'change a byte of the measured program',
    defence: 'G12-pages',
    script: asRoot(`sed -i s/ticks/ticky/ /test/attested; ${RUN}`),
    stopped: killedFor('wrong-file'),
    getsThrough: /100 ticky/,
  },
  {
    title: 'swap a library that it opens later',
    defence: 'G12-pages',
    script: asRoot(`cp /test/evil-plugin.so /test/plugin.so; ${RUN}`),
    stopped: killedFor('wrong-file'),
    getsThrough: /plugin 666/,
  },
  {
    title: "falsify the library's headers as the loader reads them",
    defence: 'G12-headers',
    script: withModule('hide-header', RUN),
    stopped: /plugin.so: failed to map segment.*header: 0/s,
    getsThrough: /plugin 555.*header: 0/s,
  },
  {
    title: 'have it map a file that is not listed',
    defence: 'G12-listed-files',
    script: asRoot(RUN),
    stopped: /^one\ntwo\nHOME=\/root, 100 ticks\nplugin 555\nmapped EPERM\nstatus 0/,
    getsThrough: /mapped 127.0.0.1/,
  },
  {
    title: 'give it other arguments',
    defence: 'G12-arguments',
    script: asRoot(RUN.replace('two', 'ten')),
    stopped: killedFor('bad-start'),
    getsThrough: /^one\nten/,
  },
  {
    title: 'point one argument at another',
    defence: 'G12-arguments',
    script: withModule('repoint-argument', RUN),
    stopped: killedFor('bad-start'),
    getsThrough: /^two\ntwo/,
  },
  {
    title: 'change its environment',
    defence: 'G12-arguments',
    script: withModule('change-environment', RUN),
    stopped: killedFor('bad-start'),
    getsThrough: /HOME=\/evil/,
  },
  {
    title: 'change its auxiliary vector',
    defence: 'G12-auxiliary',
    script: withModule('change-auxiliary', RUN),
    stopped: /100 ticks.*auxiliary: 0/s,
    getsThrough: /, 7 ticks/,
  },
  {
    title: 'start it somewhere else',
    defence: 'G12-entry',
    script: withModule('skip-loader', RUN),
    stopped: killedFor('bad-start'),
    getsThrough: /^status 139/,
  },
  {
    title: 'get a quote and a sealing key with no manifest',
    defence: 'G12-needs-manifest',
    script: asRoot('desc-run /test/attested quote seal'),
    stopped: /^EPERM\nEPERM\nstatus 0/,
    getsThrough: /^\w{352}\n\w{64}\n/,
  },
];

export const MEASURED_ATTACKS = attacks.map((attack) => ({ ...attack, spec: { root } }));
