// SPDX-License-Identifier: BSD-2-Clause
// The routes of the staff's view. Assistants read and mark; all else is the instructor's.
import { writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { z } from 'zod';
import { readRoster } from '../class/roster.ts';
import { FORMATS } from '../class/sheets.ts';
import { causeOf, KitError } from '../errors.ts';
import { studentId } from '../grader/student-folder.ts';
import { withScratch } from '../scratch.ts';
import { bodyOf, HttpError, json, targetOf, type Answer, type Route } from '../server/routes.ts';
import type { Member, RosterChanges, StudentView } from './api.ts';
import { adjust, change } from './changes.ts';
import type { Classroom } from './classroom.ts';
import type { Desk } from './desk.ts';
import { LIMITS } from './limits.ts';
import { linksOf } from './links.ts';
import { failuresOf, gradebookOf, markingOf, sheetOf } from './overviews.ts';
import { progressOf } from './progress.ts';
import { applyRegrade, discardRegrade, startRegrade } from './regrading.ts';
import type { Room } from './room.ts';
import type { Person } from './store/people.ts';
import type { Assignment } from './syllabus.ts';

interface Asked {
  actor: Person;
  part: string;
  query: URLSearchParams;
  request: IncomingMessage;
}

type Rank = 'assistant' | 'instructor';

function requireRank({ role }: Person, rank: Rank): void {
  if (role !== 'instructor' && role !== rank)
    throw new HttpError(403, `That is for ${rank === 'assistant' ? 'staff' : 'the instructor'}.`);
}

class Sheet {
  constructor(readonly text: string) {}
}

/** `work` returns a Sheet, or else what to send as JSON. Its KitErrors are the asker's to mend. */
const route = (
  rank: Rank,
  method: Route['method'],
  path: string,
  work: (asked: Asked) => unknown,
): Route<Desk> => ({
  method,
  path: RegExp(
    `^/api/staff/${path.replace('LAB', '([a-z0-9-]+)').replace('NUMBER', '(\\d{1,15})')}$`,
  ),
  async handle([part = ''], request, { person: actor }): Promise<Answer> {
    requireRank(actor, rank);
    try {
      const result = await work({ actor, part, query: targetOf(request).query, request });
      return result instanceof Sheet ? { type: 'text/csv', body: result.text } : json(result);
    } catch (error) {
      if (error instanceof z.ZodError) throw new HttpError(400, z.prettifyError(error));
      if (!(error instanceof KitError || error instanceof SyntaxError)) throw error;
      throw new HttpError(
        400,
        error.message.replace(/^./, (first) => first.toUpperCase()),
      );
    }
  },
});

const jsonIn = async (request: IncomingMessage): Promise<unknown> =>
  JSON.parse((await bodyOf(request, 64 * 1024)).toString());

const newStaff = z.strictObject({
  id: studentId,
  name: studentId,
  role: z.enum(['assistant', 'instructor']),
});

async function uploadedRoster(request: IncomingMessage) {
  const bytes = await bodyOf(request, LIMITS.rosterBytes);
  return withScratch(async (scratch) => {
    const path = join(scratch, 'upload');
    await writeFile(path, bytes);
    try {
      return readRoster(path);
    } catch (error) {
      throw new KitError(causeOf(error).replace(` ${path}`, ''));
    }
  });
}

export function staffRoutes(classroom: Classroom, room: Room): Route<Desk>[] {
  const { store } = classroom;

  function personOf(number: string | number): Person {
    const person = store.people.byNumber(Number(number) || 0);
    if (person === undefined) throw new HttpError(404, 'There is no such person.');
    return person;
  }

  const assignmentOf = ({ actor, part }: Asked): Assignment =>
    classroom.entryOf(actor, part).assignment;
  const labOf = (asked: Asked): string => assignmentOf(asked).lab.id;

  function studentView(person: Person): StudentView {
    const labs = classroom.gradebook
      .entriesOf(person)
      .map((entry) => progressOf(store, person, entry, true));
    return { number: person.number, id: person.id, name: person.name, labs };
  }

  async function makeChange({ actor, query, request }: Asked) {
    const wanted = change.parse(await jsonIn(request));
    if (wanted.kind !== 'written') requireRank(actor, 'instructor');
    return adjust(classroom, actor, personOf(wanted.person), wanted, !query.has('preview'));
  }

  /** The server then ends the tabs of links that no longer work. */
  function changingPeople<Result>(result: Result): Result {
    classroom.renew();
    return result;
  }

  async function importRoster({ actor, query, request }: Asked): Promise<RosterChanges> {
    const students = await uploadedRoster(request);
    return changingPeople(
      store.db.atomically(() => store.people.enrol(actor.id, students), !query.has('preview')),
    );
  }

  async function addStaff({ actor, request }: Asked): Promise<string> {
    const { role, ...details } = newStaff.parse(await jsonIn(request));
    return store.linkOf(store.people.addStaff(actor.id, { ...details, email: '' }, role));
  }

  function removeStaff({ actor, part }: Asked): void {
    const person = personOf(part);
    if (person.role === 'student' || person.number === actor.number)
      throw new KitError(
        'only another member of staff can be removed. Students leave by the roster.',
      );
    changingPeople(store.people.drop(actor.id, person));
  }

  function showLink({ actor, part }: Asked): string {
    const person = personOf(part);
    store.journal.add(actor.id, 'Looked up the link', { person: person.number });
    return store.linkOf(person);
  }

  function allLinks({ actor }: Asked): Sheet {
    store.journal.add(actor.id, "Exported the students' links");
    return new Sheet(linksOf(store));
  }

  const members = (): Member[] =>
    store.people.all().map(({ number, id, name, email, role, dropped }) => ({
      number,
      id,
      name,
      email,
      role,
      dropped,
    }));

  return [
    route('assistant', 'GET', 'gradebook', ({ query }) =>
      gradebookOf(classroom, room, query.get('since') ?? ''),
    ),
    route('assistant', 'GET', 'students/NUMBER', ({ part }) => studentView(personOf(part))),
    route('assistant', 'GET', 'checks/LAB', (asked) => failuresOf(store, assignmentOf(asked))),
    route('assistant', 'GET', 'marking/LAB', (asked) => markingOf(classroom, assignmentOf(asked))),
    route('assistant', 'POST', 'changes', makeChange),

    route('instructor', 'GET', 'regrades/LAB', (asked) =>
      applyRegrade(classroom, asked.actor, labOf(asked)),
    ),
    route('instructor', 'POST', 'regrades/LAB', (asked) => {
      const student = asked.query.get('student');
      return startRegrade(
        classroom,
        asked.actor,
        labOf(asked),
        student === null ? undefined : personOf(student),
      );
    }),
    route('instructor', 'POST', 'regrades/LAB/apply', (asked) =>
      applyRegrade(classroom, asked.actor, labOf(asked), Number(asked.query.get('previewed'))),
    ),
    route('instructor', 'POST', 'regrades/LAB/discard', (asked) =>
      discardRegrade(classroom, asked.actor, labOf(asked)),
    ),
    route(
      'instructor',
      'GET',
      'sheet',
      async ({ query }) =>
        new Sheet(
          await sheetOf(
            classroom,
            z.enum(FORMATS).parse(query.get('format') ?? 'plain'),
            query.get('lab'),
          ),
        ),
    ),
    route('instructor', 'GET', 'people', members),
    route('instructor', 'POST', 'people', addStaff),
    route('instructor', 'GET', 'people/NUMBER/link', showLink),
    route('instructor', 'POST', 'people/NUMBER/link', ({ actor, part }) =>
      changingPeople(store.linkOf(store.people.renewLink(actor.id, personOf(part)))),
    ),
    route('instructor', 'POST', 'people/NUMBER/remove', removeStaff),
    route('instructor', 'POST', 'roster', importRoster),
    route('instructor', 'GET', 'links', allLinks),
    route('instructor', 'GET', 'log', ({ query }) =>
      store.journal.before(Number(query.get('before')) || Number.MAX_SAFE_INTEGER),
    ),
  ];
}
