// SPDX-License-Identifier: BSD-2-Clause
// bundle-checks.mjs FROM TO: makes a lab's checks one file, which imports the kit's as desc/PATH.
import { build } from 'esbuild';
import { argv } from 'node:process';
import { fileURLToPath, URL } from 'node:url';

await build({
  entryPoints: [argv[2]],
  outfile: argv[3],
  bundle: true,
  platform: 'node',
  format: 'esm',
  alias: { desc: fileURLToPath(new URL('../..', import.meta.url)) },
});
