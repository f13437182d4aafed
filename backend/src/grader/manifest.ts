// SPDX-License-Identifier: BSD-2-Clause
// Finds the labs, and validates what each says of itself in its lab.json.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { causeOf, KitError } from '../errors.ts';
import { home } from '../kit.ts';

export const HALVES = ['attack', 'defence'] as const;
export type HalfName = (typeof HALVES)[number];

export const name = z
  .string()
  .regex(/^[a-z][a-z0-9-]*$/, 'use lower-case letters, digits and hyphens');
const file = z
  .string()
  .regex(/^[a-z][a-z0-9-]*\.(c|S|txt)$/, 'name a .c, .S or .txt file, with no folder');
export const check = z.strictObject({
  id: name,
  title: z.string().min(1),
  points: z.int().positive(),
});

const half = z.strictObject({
  kind: z.enum(['module', 'program', 'firmware', 'answers']),
  /** What students are shown in the place of "attack" or "defence", where it is neither. */
  label: z.string().min(1).optional(),
  file,
  /** For a program: a file of start/ that is linked with it, and has main(). */
  main: file.optional(),
  checks: z.array(check).min(1),
});

const manifest = z.strictObject({
  format: z.literal(1, 'this kit reads labs of format 1'),
  title: z.string().min(1),
  order: z.number(),
  /** The marks of its rubric. */
  written: z.int().positive().default(6),
  /** False where the attack runs on the whole Manager, which leaves nothing to compare it with. */
  compare: z.boolean().default(true),
  halves: z.record(z.enum(HALVES), half).refine((halves) => {
    const ids = Object.values(halves).flatMap((each) => each.checks.map(({ id }) => id));
    return new Set(ids).size === ids.length;
  }, 'two checks have the same id'),
});

/** A private check is hidden: until grades are released, its hint is all that it says. */
export type Check = z.infer<typeof check> & { hint?: string };
export type Half = Omit<z.infer<typeof half>, 'checks'> & { checks: Check[] };
export interface Lab extends z.infer<typeof manifest> {
  id: string;
  folder: string;
  halves: Record<HalfName, Half>;
  /** The folder of its private checks. */
  private?: string;
  /** The same, built. */
  privateBuild?: string;
}

export const isHidden = ({ hint }: Check): boolean => hint !== undefined;

export const WRITTEN_PART = 'answers.md';

function readLab(labs: string, id: string): Lab {
  const folder = join(labs, id);
  const path = join(folder, 'lab.json');
  if (!name.safeParse(id).success)
    throw new KitError(
      `${folder}: name a lab's folder with lower-case letters, digits and hyphens.`,
    );
  try {
    return { ...manifest.parse(JSON.parse(readFileSync(path, 'utf8'))), id, folder };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : causeOf(error);
    throw new KitError(`${path} is not a valid manifest:\n${cause}`);
  }
}

function labIds(labs: string): string[] {
  return readdirSync(labs).filter((id) => existsSync(join(labs, id, 'lab.json')));
}

/** In course order. */
export function listLabs(labs = home('labs')): Lab[] {
  return labIds(labs)
    .map((id) => readLab(labs, id))
    .sort((a, b) => a.order - b.order);
}

export function findLab(id: string, labs = home('labs')): Lab {
  const ids = labIds(labs);
  if (!ids.includes(id))
    throw new KitError(`there is no lab '${id}'. These are: ${ids.join(', ')}.`);
  return readLab(labs, id);
}

export function pointsOf(lab: Lab): number {
  return HALVES.flatMap((each) => lab.halves[each].checks).reduce(
    (sum, { points }) => sum + points,
    0,
  );
}

/** The files that a student hands in. */
export const filesOf = (lab: Lab): string[] => HALVES.map((each) => lab.halves[each].file);
