// SPDX-License-Identifier: BSD-2-Clause
// Students and staff, and their links. Nobody is removed by a roster: they are only marked as dropped.
import { finderOf, roughly, type Student } from '../../class/roster.ts';
import { causeOf, KitError } from '../../errors.ts';
import { digestOf, newToken } from '../../server/gate.ts';
import type { Role, RosterChanges } from '../api.ts';
import type { Database } from './database.ts';
import type { Journal } from './journal.ts';

export interface Person extends Student {
  number: number;
  role: Role;
  dropped: boolean;
  token: string;
}

type Row = Omit<Person, 'canvas' | 'dropped'> & { canvas: string | null; dropped: number };

export const isEnrolled = ({ role, dropped }: Person): boolean => role === 'student' && !dropped;

export class People {
  constructor(
    private readonly db: Database,
    private readonly journal: Journal,
  ) {}

  all(): Person[] {
    return this.where('true');
  }

  byNumber(number: number): Person | undefined {
    return this.where('number = ?', number)[0];
  }

  byId(id: string): Person | undefined {
    return this.where('id = ?', id)[0];
  }

  byToken(token: string): Person | undefined {
    return this.where('digest = ?', digestOf(token))[0];
  }

  /** Their old link stops working. */
  renewLink(actor: string, person: Person): Person {
    const token = newToken();
    this.db.atomically(() => {
      this.db.run(
        'UPDATE people SET token = ?, digest = ? WHERE number = ?',
        token,
        digestOf(token),
        person.number,
      );
      this.journal.add(actor, 'Revoked the link', { person: person.number });
    });
    return { ...person, token };
  }

  /** Someone who was on the staff before gets a new link. */
  addStaff(actor: string, details: Student, role: Exclude<Role, 'student'>): Person {
    const known = this.byId(details.id);
    if (known && (known.role === 'student' || !known.dropped))
      throw new KitError(`the id ${details.id} is taken.`);
    return this.db.atomically(() => {
      const person = this.put(details, role);
      this.journal.add(actor, `Added as ${role}`, { person: person.number });
      return known ? this.renewLink(actor, person) : person;
    });
  }

  drop(actor: string, { number }: Person): void {
    this.db.atomically(() => {
      this.db.run('UPDATE people SET dropped = 1 WHERE number = ?', number);
      this.journal.add(actor, 'Dropped', { person: number });
    });
  }

  /** Makes the class that of the roster. */
  enrol(actor: string, roster: Student[]): RosterChanges {
    const known = new Map(this.all().map((person) => [person.id, person]));
    const find = finderOf([...known.values()]);
    const listed = new Set(roster.map(({ id }) => id));
    const changes: RosterChanges = { added: [], returned: [], dropped: [] };

    const matchOf = ({ id }: Student): Person | undefined => {
      try {
        return known.get(find(id) ?? '');
      } catch (error) {
        // Two students may have ids that are nearly the same.
        if ([...listed].some((other) => known.has(other) && roughly(other) === roughly(id)))
          return undefined;
        throw new KitError(`the new roster: ${causeOf(error).replace('the roster', 'the class')}.`);
      }
    };

    return this.db.atomically(() => {
      for (const student of roster) {
        const before = matchOf(student);
        if (before && before.role !== 'student')
          throw new KitError(
            `the roster has the id ${student.id}, which is that of a member of staff.`,
          );
        const id = before?.id ?? student.id;
        listed.add(id);
        const { number } = this.put({ ...student, id }, 'student');
        if (before?.dropped === false) continue;
        changes[before ? 'returned' : 'added'].push(id);
        this.journal.add(actor, before ? 'Enrolled again' : 'Enrolled', { person: number });
      }
      for (const person of [...known.values()].filter(
        (each) => isEnrolled(each) && !listed.has(each.id),
      )) {
        this.drop(actor, person);
        changes.dropped.push(person.id);
      }
      return changes;
    });
  }

  private put({ id, name, email, canvas }: Student, role: Role): Person {
    const token = newToken();
    // Not an upsert, which would use up a number each time.
    const details = [name, email, canvas ? JSON.stringify(canvas) : null, role, id];
    const { changes } = this.db.run(
      'UPDATE people SET name = ?, email = ?, canvas = coalesce(?, canvas), role = ?, dropped = 0 WHERE id = ?',
      ...details,
    );
    if (changes === 0)
      this.db.run(
        'INSERT INTO people (name, email, canvas, role, id, token, digest) VALUES (?, ?, ?, ?, ?, ?, ?)',
        ...[...details, token, digestOf(token)],
      );
    return this.byId(id) as Person;
  }

  private where(condition: string, ...values: (string | number)[]): Person[] {
    const columns = 'number, id, name, email, canvas, role, dropped, token';
    return this.db
      .all<Row>(`SELECT ${columns} FROM people WHERE ${condition}`, ...values)
      .map((row) => ({
        ...row,
        dropped: row.dropped === 1,
        canvas: row.canvas === null ? undefined : (JSON.parse(row.canvas) as Student['canvas']),
      }));
  }
}
