// SPDX-License-Identifier: BSD-2-Clause
// Whose questions an `answers` half has answered. The page knows no id, so the file itself says.
import type { Problem } from './submission.ts';

export const studentNamedIn = (answers: string): string | undefined =>
  /^\ufeff?[ \t]*student[ \t]*:[ \t]*(\S.*)/im.exec(answers)?.[1]?.trim();

/** Either partner's questions will do. */
export function signerAmong(ids: string[], texts: string[]): string | undefined {
  const signers = texts.map(studentNamedIn);
  return ids.find((id) => signers.includes(id));
}

export const signed = (student: string, answers: string): string =>
  `student: ${student}\n${answers}`;

export function borrowed(file: string, answers: string, student: string): Problem | undefined {
  const named = studentNamedIn(answers);
  if (named === undefined || named === student) return undefined;
  return {
    problem: `${file} answers the questions of ${JSON.stringify(named.slice(0, 200))}, and not those of ${student}.`,
  };
}
