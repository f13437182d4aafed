// SPDX-License-Identifier: BSD-2-Clause
import { csvOf } from '../class/sheets.ts';
import { isEnrolled, type Person } from './store/people.ts';
import type { Store } from './store/store.ts';

/** For a mail merge. */
export const linksOf = (
  store: Store,
  people: Person[] = store.people.all().filter(isEnrolled),
): string =>
  csvOf([
    ['id', 'name', 'email', 'link'],
    ...people.map((person) => [person.id, person.name, person.email, store.linkOf(person)]),
  ]);
