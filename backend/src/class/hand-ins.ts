// SPDX-License-Identifier: BSD-2-Clause
// Decides whose each entry of a class's folder is.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, KitError } from '../errors.ts';
import { printable } from '../grader/excerpt.ts';
import type { Student } from './roster.ts';

export const ZIP = /\.zip$/i;

/** What an archiver or a version control system leaves beside the work. */
export const isLitter = (name: string): boolean => name.startsWith('.') || name === '__MACOSX';

const ownerOf = (entry: string): string => entry.replace(ZIP, '').normalize();

/** What is left of an id once a spreadsheet or a careless hand has been at it. */
const roughly = (id: string): string => id.trim().toLowerCase().replace(/^0+/, '');

export interface HandIns {
  /** By id: the student's folder, their zip, or both. */
  paths: Map<string, string[]>;
  /** The entries that are nobody's. */
  strays: string[];
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw new KitError(`${folder}: ${causeOf(error)}. Give the folder of the submissions.`);
  }
}

/** It refuses where "no submission" would more likely be a wrong name than the truth. */
export function findHandIns(folder: string, students: Student[]): HandIns {
  const ids = new Map(students.map(({ id }) => [id.normalize(), id]));
  const paths = new Map<string, string[]>();
  const strays: string[] = [];
  for (const entry of entriesOf(folder)) {
    const id = ids.get(ownerOf(entry));
    if (id !== undefined) paths.set(id, [...(paths.get(id) ?? []), join(folder, entry)]);
    else if (!isLitter(entry)) strays.push(printable(entry));
  }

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
  return { paths, strays };
}
