// SPDX-License-Identifier: BSD-2-Clause
// Bundles the command line and the page into $OUT, so that each starts at once.
import { build } from 'esbuild';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { arch, env } from 'node:process';

/** The page's one extension point: each lab's view/index.tsx. */
const labViews = {
  name: 'lab-views',
  setup(bundle) {
    const views = readdirSync('labs')
      .map((lab) => `./labs/${lab}/view/index.tsx`)
      .filter((path) => existsSync(path));
    const imports = views.map((path, at) => `import view${at} from '${path}';`);
    const contents = `${imports.join('')} export default [${views.map((_, at) => `view${at}`)}];`;
    bundle.onResolve({ filter: /^lab-views$/ }, ({ path }) => ({ path, namespace: path }));
    bundle.onLoad({ filter: /./, namespace: 'lab-views' }, () => ({ contents, resolveDir: '.' }));
  },
};

await Promise.all([
  build({
    entryPoints: { cli: 'backend/src/cli.ts', tasks: 'backend/src/jobs/tasks.ts' },
    outdir: env.OUT,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    // The server is a file of its own, which only `up` loads.
    splitting: true,
    // What the libraries would load if they were asked for things that we never ask for.
    external: ['@libsql/*', '@valkey/valkey-glide', 'pg'],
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
    plugins: [labViews],
    loader: { '.html': 'copy', '.woff2': 'dataurl' },
  }),
]);

// SQLite is native code, which the bundle finds beside itself.
const sqlite = `@libsql/linux-${arch}-gnu`;
cpSync(
  dirname(createRequire(import.meta.url).resolve(sqlite)),
  `${env.OUT}/node_modules/${sqlite}`,
  { recursive: true },
);
