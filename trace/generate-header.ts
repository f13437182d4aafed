// SPDX-License-Identifier: BSD-2-Clause
// The header is committed, so that the native builds need no Node. A test keeps it current.
import { writeFileSync } from 'node:fs';
import { cHeader } from './src/c-header.ts';

writeFileSync(new URL('include/desc/events.h', import.meta.url), cHeader());
