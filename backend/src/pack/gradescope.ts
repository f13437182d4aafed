// SPDX-License-Identifier: BSD-2-Clause
// Gradescope's autograder: a zip with setup.sh and run_autograder at its root.
import { BlobReader, ZipWriter } from '@zip.js/zip.js';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { home } from '../kit.ts';
import { makeNew } from '../make-new.ts';
import { copy } from './built-kit.ts';
import {
  archiveKit,
  assignmentFor,
  writeStaffFolder,
  type PlatformOptions,
} from './platform-kit.ts';

async function zip(folder: string, to: string): Promise<void> {
  const file = Writable.toWeb(fs.createWriteStream(to, { mode: 0o600 }));
  const writer = new ZipWriter(file, { useWebWorkers: false });
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const status = fs.statSync(join(folder, name));
    if (!status.isFile()) continue;
    await writer.add(name, new BlobReader(await fs.openAsBlob(join(folder, name))), {
      unixMode: status.mode,
      level: name.endsWith('.gz') ? 0 : 6,
    });
  }
  await writer.close();
}

export async function packForGradescope(id: string, options: PlatformOptions): Promise<void> {
  const packing = assignmentFor(id, options);
  await makeNew(options.out, async (draft, scratch) => {
    const source = join(scratch, 'source');
    copy(home('platforms/gradescope'), source);
    archiveKit(packing, scratch, join(source, 'kit.tar.gz'));
    writeStaffFolder(packing, join(source, 'staff'));
    await zip(source, draft);
  });
}
