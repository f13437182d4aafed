// SPDX-License-Identifier: BSD-2-Clause
// Property-based tests draw the same cases on every run.
import { configureGlobal } from 'fast-check';

configureGlobal({ seed: 2023 });
