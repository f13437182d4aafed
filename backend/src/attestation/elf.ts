// SPDX-License-Identifier: BSD-2-Clause
// The memory that Linux's exec gives a riscv64 ELF file, as fs/binfmt_elf.c lays it out.
import { KitError } from '../errors.ts';

export const PAGE = 4096;

const [ET_DYN, EM_RISCV] = [3, 243];
const [PT_LOAD, PT_INTERP, PT_GNU_STACK] = [1, 3, 0x6474e551];
const [PF_X, PF_W, PF_R] = [1, 2, 4];
const [FILE_HEADER_SIZE, HEADER_SIZE] = [64, 56];

interface Header {
  type: number;
  flags: number;
  offset: number;
  address: number;
  fileSize: number;
  size: number;
}

export interface Segment {
  address: number;
  size: number;
  /** As mmap's PROT_ bits. */
  perms: number;
  /** The rest of the segment is zero. */
  content: Buffer;
}

export interface Elf {
  movable: boolean;
  entry: number;
  /** Where the program headers lie in memory, how many they are, and where they end in the file. */
  headers: { address: number; count: number; end: number };
  loader: string | undefined;
  runsItsStack: boolean;
  segments: Segment[];
}

const pageOf = (address: number): number => address - (address % PAGE);
const wholePages = (size: number): number => pageOf(size + PAGE - 1);

export const isElf = (file: Buffer): boolean =>
  file.length >= FILE_HEADER_SIZE &&
  file.toString('latin1', 0, 6) === '\x7fELF\x02\x01' &&
  file.readUInt16LE(18) === EM_RISCV;

function segmentOf(file: Buffer, { flags, offset, address, fileSize, size }: Header): Segment {
  const [start, end] = [pageOf(offset), offset + fileSize];
  // The rest of the last page shows more of the file, unless the segment goes on as zeros there.
  const zeroed = size > fileSize && (flags & PF_W) !== 0;
  return {
    address: pageOf(address),
    size: wholePages(address + size) - pageOf(address),
    perms: (flags & (PF_R | PF_W) ? 1 : 0) | (flags & PF_W) | (flags & PF_X ? 4 : 0),
    content: file.subarray(start, fileSize === 0 ? start : zeroed ? end : wholePages(end)),
  };
}

/** Where two share a page, the later mapping replaces the earlier. */
function withoutOverlaps(segments: Segment[]): Segment[] {
  return segments
    .map((segment, index) => {
      const size = Math.min(
        segment.size,
        (segments[index + 1]?.address ?? Infinity) - segment.address,
      );
      return { ...segment, size, content: segment.content.subarray(0, size) };
    })
    .filter(({ size }) => size > 0);
}

export function readElf(file: Buffer, path: string): Elf {
  if (!isElf(file))
    throw new KitError(`${path}: this is no riscv64 program. For a script, name its interpreter.`);
  const word = (at: number): number => Number(file.readBigUInt64LE(at));
  const [first, count] = [word(32), file.readUInt16LE(56)];
  const end = first + count * HEADER_SIZE;
  if (end > file.length) throw new KitError(`${path}: this file is cut short.`);

  const headers = Array.from({ length: count }, (_, index): Header => {
    const at = first + index * HEADER_SIZE;
    return {
      type: file.readUInt32LE(at),
      flags: file.readUInt32LE(at + 4),
      offset: word(at + 8),
      address: word(at + 16),
      fileSize: word(at + 32),
      size: word(at + 40),
    };
  });
  const loads = headers.filter(({ type }) => type === PT_LOAD);
  if (loads.some(({ offset, fileSize }) => offset + fileSize > file.length))
    throw new KitError(`${path}: this file is cut short.`);
  const holder = loads.find(({ offset, fileSize }) => offset <= first && first < offset + fileSize);
  const loader = headers.find(({ type }) => type === PT_INTERP);
  return {
    movable: file.readUInt16LE(16) === ET_DYN,
    entry: word(24),
    headers: { address: holder ? holder.address + first - holder.offset : 0, count, end },
    loader: loader && file.toString('utf8', loader.offset, loader.offset + loader.fileSize - 1),
    runsItsStack: headers.some(({ type, flags }) => type === PT_GNU_STACK && flags & PF_X),
    segments: withoutOverlaps(loads.map((header) => segmentOf(file, header))),
  };
}
