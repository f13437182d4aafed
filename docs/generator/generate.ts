// SPDX-License-Identifier: BSD-2-Clause
import { writeFileSync } from 'node:fs';
import { referencePage } from './page.ts';
import { readTable } from './table.ts';

writeFileSync(new URL('../system-calls.md', import.meta.url), referencePage(readTable()));
