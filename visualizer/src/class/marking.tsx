// SPDX-License-Identifier: BSD-2-Clause
// Marks written parts, one student after another, beside the rubric.
import { useState, type FormEvent } from 'react';
import type { Change, Marking, SubmissionView } from '../../../backend/src/hosting/api.ts';
import { hashOf } from '../address.ts';
import { Loaded, Problem, useAction, useLoaded } from '../parts/loaded.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { Panel } from '../parts/panel.tsx';
import { post } from '../server.ts';
import { Grid } from './grid.tsx';
import { usePaged } from './paged.tsx';

type Candidate = Marking['students'][number];

function Answers({
  lab,
  most,
  student,
  onMarked,
}: {
  lab: string;
  most?: number;
  student: Candidate;
  onMarked: (marked: Candidate) => void;
}) {
  const view = useLoaded<SubmissionView>(`api/submissions/${student.submission}`);
  const [act, problem] = useAction();
  function save(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const { value = '', note = '' } = Object.fromEntries(
      new FormData(event.currentTarget),
    ) as Record<string, string>;
    act(async () => {
      await post('api/staff/changes', {
        person: student.number,
        lab,
        kind: 'written',
        value,
        note,
      } satisfies Change);
      onMarked({ ...student, mark: value === '' ? undefined : Number(value), note });
    });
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
      <Problem text={problem} />
      <Loaded from={view}>
        {({ files }) => <pre>{files['answers.md'] ?? 'It has no answers.md.'}</pre>}
      </Loaded>
    </Panel>
  );
}

export function MarkingView({ lab, most }: { lab: string; most?: number }) {
  const marking = useLoaded<Marking>(`api/staff/marking/${lab}`);
  const [choice, setChoice] = useState<number>();
  const { rubric = '', students = [] } = marking.value ?? {};
  const { shown, controls } = usePaged(students);
  const chosen =
    students.find(({ number }) => number === choice) ??
    students.find(({ mark }) => mark === undefined);

  function goOn(marked: Candidate): void {
    const at = students.findIndex(({ number }) => number === marked.number);
    marking.set({ rubric, students: students.with(at, marked) });
    setChoice(students.slice(at + 1).find(({ mark }) => mark === undefined)?.number);
  }

  return (
    <div className="split marking">
      <Panel name="" title="Students" head={controls}>
        <Problem text={marking.problem} />
        <Grid columns={['Student', 'Marks']}>
          {shown.map(({ number, id, name, mark }) => (
            <tr key={number} className={number === chosen?.number ? 'current' : undefined}>
              <td>
                <button type="button" className="link" onClick={() => setChoice(number)}>
                  {name || id}
                </button>
              </td>
              <td>{mark ?? <span className="muted">to mark</span>}</td>
            </tr>
          ))}
        </Grid>
      </Panel>
      {chosen ? (
        <Answers key={chosen.number} lab={lab} most={most} student={chosen} onMarked={goOn} />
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
