// SPDX-License-Identifier: BSD-2-Clause
// Bundles the command line and the page into $OUT, so that each starts at once.
import { build } from 'esbuild';
import { env } from 'node:process';

await Promise.all([
  build({
    entryPoints: { cli: 'backend/src/cli.ts' },
    outdir: env.OUT,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    // The server is a file of its own, which only `up` loads.
    splitting: true,
    // The CommonJS packages in the bundle need a require().
    banner: {
      js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
    },
  }),
  build({
    entryPoints: ['visualizer/src/main.tsx', 'visualizer/src/index.html'],
    outdir: `${env.OUT}/page`,
    bundle: true,
    minify: true,
    format: 'esm',
    jsx: 'automatic',
    loader: { '.html': 'copy', '.woff2': 'dataurl' },
  }),
]);
