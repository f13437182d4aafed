// SPDX-License-Identifier: BSD-2-Clause
// Decides whose each entry of a class's folder is.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, KitError } from '../errors.ts';
import { printable } from '../grader/excerpt.ts';
import type { Receipt } from './receipts.ts';
import { roughly, type Student } from './roster.ts';

export const ZIP = /\.zip$/i;

/** What an archiver or a version control system leaves beside the work. */
export const isLitter = (name: string): boolean => name.startsWith('.') || name === '__MACOSX';

const ownerOf = (entry: string): string => entry.replace(ZIP, '').normalize();

/** One attempt. */
export interface HandIn {
  student: string;
  /** A folder, a zip, or both. */
  paths: string[];
  received?: number;
  /** Why it cannot have a score. */
  doubt?: string;
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw new KitError(`${folder}: ${causeOf(error)}. Give the folder of the submissions.`);
  }
}

function byOwner(folder: string, students: Student[]) {
  const ids = new Map(students.map(({ id }) => [id.normalize(), id]));
  const paths = new Map<string, string[]>();
  const strays: string[] = [];
  for (const entry of entriesOf(folder)) {
    const id = ids.get(ownerOf(entry));
    if (id !== undefined) paths.set(id, [...(paths.get(id) ?? []), join(folder, entry)]);
    else if (!isLitter(entry)) strays.push(printable(entry));
  }
  return { paths, strays };
}

/** It refuses where "no submission" would more likely be a wrong name than the truth. */
function refuseMisnamed(
  folder: string,
  students: Student[],
  { paths, strays }: ReturnType<typeof byOwner>,
): void {
  const absent = new Map(students.flatMap(({ id }) => (paths.has(id) ? [] : [[roughly(id), id]])));
  for (const stray of strays) {
    const id = absent.get(roughly(ownerOf(stray)));
    if (id !== undefined)
      throw new KitError(
        `${folder} has '${stray}', and the roster has the id '${id}'. Make them the same: a spreadsheet may have dropped leading zeros.`,
      );
  }
  if (paths.size === 0 && strays.length > 0)
    throw new KitError(
      `nothing in ${folder} is named for a student of the roster. Name each submission ID or ID.zip, such as ${students[0]?.id}, and not ${strays[0]}.`,
    );
}

/** `strays` are the entries that are nobody's. */
export function findHandIns(folder: string, students: Student[], receipts?: Receipt[]) {
  const found = byOwner(folder, students);
  const named = new Set(receipts?.flatMap(({ path }) => path?.split('/')[0] ?? []));
  if (named.size === 0) refuseMisnamed(folder, students, found);

  const received = (receipts ?? []).map(({ student, received, path }): HandIn => {
    const paths = path === undefined ? (found.paths.get(student) ?? []) : [join(folder, path)];
    const doubt = paths.length === 0 ? 'It has a receipt, and no files.' : undefined;
    return { student, received, paths, doubt };
  });
  const hasReceipt = new Set(received.map(({ student }) => student));
  const others = students.flatMap(({ id }): HandIn[] => {
    const paths = found.paths.get(id);
    const doubt = receipts && 'It has files, and no receipt.';
    return paths === undefined || hasReceipt.has(id) ? [] : [{ student: id, paths, doubt }];
  });
  return {
    handIns: [...received, ...others],
    strays: found.strays.filter((entry) => !named.has(entry)),
  };
}
