// SPDX-License-Identifier: BSD-2-Clause
// All that a class holds about one student: handing it over, and erasing it.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { KitError } from '../errors.ts';
import { asText, withheld } from '../grader/results.ts';
import { makeNew } from '../make-new.ts';
import { COMMAND_LINE } from './archive.ts';
import type { Person } from './store/people.ts';
import type { Store } from './store/store.ts';
import type { Graded } from './store/submissions.ts';

function writeSubmission({ submissions }: Store, { number, grade }: Graded, folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(submissions.byNumber(number)?.files ?? {}))
    fs.writeFileSync(join(folder, name), text);
  const report = submissions.reportOf(grade);
  if (report === undefined) return;
  fs.writeFileSync(join(folder, 'report.txt'), `${asText(withheld(report))}\n`);
  for (const { trace = '' } of report.checks) {
    const gzipped = submissions.traceOf(grade, trace, false);
    if (gzipped) fs.writeFileSync(join(folder, `${trace}.gz`), gzipped);
  }
}

/** It may go to the student: of hidden checks it has only the verdicts. */
export function exportStudent(store: Store, person: Person, out: string): Promise<void> {
  const { id, name, email, canvas, dropped, number } = person;
  return makeNew(out, (draft) => {
    fs.mkdirSync(draft, { mode: 0o700 });
    const submissions = store.submissions.of(number);
    const about = {
      ...{ format: 1, id, name, email, canvas, dropped },
      // A fault's cause may quote a hidden boot.
      submissions: submissions.map((each) => ({ ...each, cause: undefined })),
      adjustments: store.adjustments.of(number),
      log: store.journal.about(number),
    };
    fs.writeFileSync(join(draft, 'student.json'), `${JSON.stringify(about, null, 1)}\n`);
    for (const each of submissions)
      writeSubmission(store, each, join(draft, 'submissions', each.lab, String(each.number)));
    const { path } = store.workspaceOf(person);
    if (fs.existsSync(path)) fs.cpSync(path, join(draft, 'workspace'), { recursive: true });
    store.journal.add(COMMAND_LINE, 'Exported all data', { person: number });
  });
}

export function eraseStudent(store: Store, person: Person): void {
  if (person.role !== 'student') throw new KitError(`${person.id} is no student.`);
  const eraseWorkspace = (): void =>
    fs.rmSync(store.workspaceOf(person).path, { recursive: true, force: true });
  // Before, as a crash after the rows have gone would leave it to nobody; and after, for a last save.
  eraseWorkspace();
  store.db.atomically(() => {
    store.db.run('DELETE FROM people WHERE number = ?', person.number);
    store.journal.add(COMMAND_LINE, 'Erased a student');
  });
  eraseWorkspace();
  store.db.flush();
}
