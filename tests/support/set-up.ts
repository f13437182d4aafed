// SPDX-License-Identifier: BSD-2-Clause
// Property-based tests draw the same cases on every run.
import { join } from 'node:path';
import { configureGlobal } from 'fast-check';

configureGlobal({ seed: 2023 });

// Tests make keys of their own, and leave the user's alone.
process.env.XDG_DATA_HOME = join(process.env.DESC_CACHE ?? '', 'test-data');
