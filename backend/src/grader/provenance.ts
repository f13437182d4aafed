// SPDX-License-Identifier: BSD-2-Clause
// What a score was made from. With the student's id, the nonce and the key, it decides the score.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { provide } from '../kit.ts';
import { builtLab } from './built-lab.ts';
import { filesOf, type Lab } from './manifest.ts';

export const provenance = z.object({
  submission: z.string(),
  lab_version: z.string(),
  kit_version: z.string(),
});

export type Provenance = z.infer<typeof provenance>;

const sha256 = (data: Buffer | string): string => createHash('sha256').update(data).digest('hex');

/** A built part's folder ends in a hash of all its sources. */
export const versionOf = (folder: string): string => folder.slice(-16);

export function provenanceOf(lab: Lab, read: (name: string) => Buffer | undefined): Provenance {
  // As `sha256sum attack.c binding.c | sha256sum` gives it.
  const lines = filesOf(lab).map((name) => {
    const content = read(name);
    return content === undefined ? '' : `${sha256(content)}  ${name}\n`;
  });
  const built = builtLab(lab);
  return {
    submission: sha256(lines.join('')),
    lab_version: [built.folder, built.private ?? []].flat().map(versionOf).join('+'),
    kit_version: versionOf(provide('kit')),
  };
}
