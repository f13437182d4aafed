// SPDX-License-Identifier: BSD-2-Clause
// Marks written parts, one student after another, beside the rubric.
import { useState, type FormEvent } from 'react';
import type { Change, Marking, SubmissionView } from '../../../backend/src/hosting/api.ts';
import { hashOf } from '../address.ts';
import { Loaded, Problem, useAction, useLoaded } from '../parts/loaded.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { Panel } from '../parts/panel.tsx';
import { post, requestJson } from '../server.ts';
import { Grid } from './grid.tsx';
import { usePaged } from './paged.tsx';

type Candidate = Marking['students'][number];

interface Props {
  lab: string;
  most?: number;
  student: Candidate;
  onSave: (value: string, note: string) => void;
}

function Answers({ lab, most, student, onSave }: Props) {
  const view = useLoaded<SubmissionView>(`api/submissions/${student.submission}`);
  function save(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    onSave(form.get('value') as string, form.get('note') as string);
  }
  const link = (
    <a href={hashOf({ view: 'class', student: String(student.number), lab })}>Code and traces</a>
  );
  return (
    <Panel
      name="answers"
      title="Answers"
      head={
        <h2>
          {student.name || student.id}, submission {student.submission}
        </h2>
      }
      note={link}
    >
      <form className="group adjust" onSubmit={save}>
        <label>
          Marks of {most}
          <input
            name="value"
            type="number"
            min={0}
            max={most}
            step={0.01}
            defaultValue={student.mark}
            autoFocus
          />
        </label>
        <input
          name="note"
          aria-label="Comment"
          placeholder="A comment for the student"
          defaultValue={student.note}
        />
        <button type="submit" className="primary">
          Save and go on
        </button>
      </form>
      {student.marked && (
        <p className="alarm">That mark was for their earlier submission {student.marked}.</p>
      )}
      <Loaded from={view}>
        {({ files }) => <pre>{files['answers.md'] ?? 'It has no answers.md.'}</pre>}
      </Loaded>
    </Panel>
  );
}

export function MarkingView({ lab, most }: { lab: string; most?: number }) {
  const path = `api/staff/marking/${lab}`;
  const marking = useLoaded<Marking>(path);
  const [act, problem] = useAction();
  const [choice, setChoice] = useState<number>();
  const { rubric = '', students = [] } = marking.value ?? {};
  const { shown, controls } = usePaged(students);
  const chosen =
    students.find(({ number }) => number === choice) ??
    students.find(({ mark }) => mark === undefined);

  // Colleagues mark too, so the list is loaded again each time.
  async function saveAndGoOn(
    { number, submission, mark }: Candidate,
    value: string,
    note: string,
  ): Promise<void> {
    const change: Change = {
      person: number,
      lab,
      kind: 'written',
      value,
      note,
      read: { submission, mark },
    };
    setChoice(number);
    let now: Candidate[];
    try {
      if (value !== '' || mark !== undefined) await post('api/staff/changes', change);
    } finally {
      const loaded = await requestJson<Marking>(path);
      marking.set(loaded);
      now = loaded.students;
    }
    setChoice(now.find((each) => each.number > number && each.mark === undefined)?.number);
  }

  return (
    <div className="split marking">
      <Panel name="" title="Students" head={controls}>
        <Problem text={problem || marking.problem} />
        <Grid columns={['Student', 'Marks']}>
          {shown.map(({ number, id, name, mark, marked }) => (
            <tr key={number} className={number === chosen?.number ? 'current' : undefined}>
              <td>
                <button type="button" className="link" onClick={() => setChoice(number)}>
                  {name || id}
                </button>
              </td>
              <td>
                {mark ?? <span className="muted">to mark</span>}{' '}
                {marked && <span className="muted">newer work</span>}
              </td>
            </tr>
          ))}
        </Grid>
      </Panel>
      {chosen ? (
        <Answers
          key={`${chosen.number} ${chosen.mark}`}
          lab={lab}
          most={most}
          student={chosen}
          onSave={(value, note) => act(() => saveAndGoOn(chosen, value, note))}
        />
      ) : (
        <Panel name="answers" title="Answers">
          {marking.value && <p>Nothing is left to mark.</p>}
        </Panel>
      )}
      <Panel name="" title="Rubric">
        <Markdown text={rubric} />
      </Panel>
    </div>
  );
}
