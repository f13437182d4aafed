// SPDX-License-Identifier: BSD-2-Clause
import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['{backend,bench,labs,trace,visualizer}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ['{visualizer,labs/*/view}/**/*.{ts,tsx}'], extends: [hooks.configs.flat.recommended] },
  {
    // The reducer runs in the browser and in the grader alike.
    files: ['trace/src/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: ['node:*'] }],
      'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer'],
    },
  },
);
