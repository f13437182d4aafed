// SPDX-License-Identifier: BSD-2-Clause
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';

export async function zipOf(files: Record<string, string>, level = 6): Promise<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return Buffer.from(await writer.close());
}
