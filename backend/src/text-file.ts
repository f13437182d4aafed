// SPDX-License-Identifier: BSD-2-Clause
// Reads a file that a person wrote, and writes one that a crash cannot leave half done.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/** `saveAs` is what their program calls UTF-8. */
export function readText(path: string, largestMiB: number, saveAs = 'UTF-8'): string {
  if (fs.statSync(path).size > largestMiB * 2 ** 20)
    throw new Error(`it is larger than ${largestMiB} MiB`);
  const bytes = fs.readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      `its encoding is not UTF-8; it may be Windows-1252, UTF-16 or a workbook. Save it as ${saveAs}`,
    );
  }
}

/** A crash leaves the old text or the new, and never a part. */
export function writeWhole(path: string, text: string | Buffer): void {
  const draft = join(dirname(path), `.${randomUUID()}`);
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    fs.writeFileSync(draft, text, { flush: true });
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
