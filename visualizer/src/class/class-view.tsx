// SPDX-License-Identifier: BSD-2-Clause
// The staff's view of a class.
import type { Gradebook } from '../../../backend/src/hosting/api.ts';
import { hashOf, type Address } from '../address.ts';
import { useMe } from '../identity.ts';
import { always, Loaded, Problem, useLoaded } from '../parts/loaded.tsx';
import { requestJson } from '../server.ts';
import { Checks } from './checks.tsx';
import { GradebookView } from './gradebook.tsx';
import { Log } from './log.tsx';
import { MarkingView } from './marking.tsx';
import { People } from './people.tsx';
import { RegradeView } from './regrade.tsx';
import { Student } from './student.tsx';

const TABS = {
  assistant: ['Gradebook', 'Checks', 'Marking'],
  instructor: ['Gradebook', 'Checks', 'Marking', 'Regrade', 'People', 'Log'],
};
const OF_ONE_LAB = ['Checks', 'Marking', 'Regrade'];

/** After the first time, the server sends only the rows that have changed. */
async function loadChanges(path: string, old?: Gradebook): Promise<Gradebook> {
  const book = await requestJson<Gradebook>(path, undefined, { since: old?.stamp ?? '' });
  if (book.whole || old === undefined) return book;
  const changed = new Map(book.rows.map((row) => [row.number, row]));
  return {
    ...book,
    rows: changed.size === 0 ? old.rows : old.rows.map((row) => changed.get(row.number) ?? row),
  };
}

function Tab({
  address,
  book,
  lab,
}: {
  address: Address;
  book: Gradebook;
  lab: string | undefined;
}) {
  const { tab = 'Gradebook', student } = address;
  if (tab === 'People') return <People />;
  if (tab === 'Log') return <Log />;
  if (lab === undefined) return <p className="muted">No lab is released yet.</p>;
  if (tab === 'Checks') return <Checks lab={lab} />;
  if (tab === 'Marking')
    return (
      <MarkingView key={lab} lab={lab} most={book.labs.find(({ id }) => id === lab)?.written} />
    );
  if (tab === 'Regrade') return <RegradeView key={lab} lab={lab} />;
  return (
    <div className="split">
      <GradebookView book={book} chosen={Number(student)} />
      {student && (
        <Student
          key={student}
          number={Number(student)}
          lab={lab}
          isLive={book.live.includes(Number(student))}
        />
      )}
    </div>
  );
}

export function ClassView({ address }: { address: Address }) {
  const me = useMe();
  const book = useLoaded('api/staff/gradebook', { again: always, load: loadChanges });
  const { tab = 'Gradebook' } = address;
  const labs = book.value?.labs ?? [];
  const lab = address.lab ?? labs[0]?.id;
  return (
    <section className="class-view" aria-label="Class">
      <div className="panel-head">
        <div className="group">
          <nav className="tabs" aria-label="Class">
            {TABS[me?.role === 'instructor' ? me.role : 'assistant'].map((name) => (
              <a
                key={name}
                href={hashOf({ view: 'class', tab: name, lab })}
                aria-current={name === tab ? 'page' : undefined}
              >
                {name}
              </a>
            ))}
          </nav>
          {OF_ONE_LAB.includes(tab) && (
            <select
              aria-label="Lab"
              value={lab}
              onChange={({ target }) => (location.hash = hashOf({ ...address, lab: target.value }))}
            >
              {labs.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </select>
          )}
        </div>
        <p className="muted">
          {me?.course}. {book.value?.load}
        </p>
      </div>
      {book.value?.notices.map((notice) => (
        <Problem key={notice} text={notice} />
      ))}
      <Loaded from={book}>{(value) => <Tab address={address} book={value} lab={lab} />}</Loaded>
    </section>
  );
}
