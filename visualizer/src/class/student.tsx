// SPDX-License-Identifier: BSD-2-Clause
// One student in one lab, and what an instructor can change there.
import { useState, type FormEvent } from 'react';
import type {
  Change,
  Difference,
  Progress,
  StudentView,
} from '../../../backend/src/hosting/api.ts';
import { hashOf } from '../address.ts';
import { useMe } from '../identity.ts';
import { Dialog } from '../parts/dialog.tsx';
import { always, Loaded, Problem, useAction, useLoaded } from '../parts/loaded.tsx';
import { Panel } from '../parts/panel.tsx';
import { post } from '../server.ts';
import { Differences } from './differences.tsx';
import { Submissions } from './submissions.tsx';

const KINDS = {
  extension: { label: 'Extend until', example: '2027-03-19 23:59' },
  override: { label: 'Set the score to', example: '85' },
};

function Adjust({
  person,
  progress,
  kind,
  onDone,
}: {
  person: number;
  progress: Progress;
  kind: keyof typeof KINDS;
  onDone: () => void;
}) {
  const [act, problem] = useAction();
  const [preview, setPreview] = useState<{ change: Change; differences: Difference[] }>();
  const now = progress.adjustments[kind];

  function ask(value: string, note: string): void {
    const change = { person, lab: progress.lab, kind, value, note };
    act(async () =>
      setPreview({ change, differences: await post('api/staff/changes', change, { preview: '' }) }),
    );
  }
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    ask(form.get('value') as string, form.get('note') as string);
  }
  function apply(): void {
    setPreview(undefined);
    act(() => post('api/staff/changes', preview?.change).then(onDone));
  }

  return (
    <>
      <form key={now?.value} className="group adjust" aria-label={kind} onSubmit={submit}>
        <label>
          <span>{KINDS[kind].label}</span>
          <input
            name="value"
            required
            defaultValue={now?.value}
            placeholder={KINDS[kind].example}
          />
        </label>
        <input
          name="note"
          aria-label={`Reason for the ${kind}`}
          placeholder="Why, for the log"
          defaultValue={now?.note}
        />
        <button type="submit">Preview</button>
        {now && (
          <button type="button" onClick={() => ask('', '')}>
            Take back
          </button>
        )}
      </form>
      <Problem text={problem} />
      {preview && (
        <Dialog title={`What this ${kind} changes`} onClose={() => setPreview(undefined)}>
          <div className="padded">
            <Differences differences={preview.differences} />
            <button type="button" className="primary" onClick={apply}>
              Apply
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Student({ number, lab, isLive }: { number: number; lab: string; isLive: boolean }) {
  const me = useMe();
  const student = useLoaded<StudentView>(`api/staff/students/${number}`, { again: always });
  const [act, problem] = useAction();
  const progress = student.value?.labs.find((each) => each.lab === lab);
  const regrade = async (): Promise<void> => {
    await post(`api/staff/regrades/${lab}`, undefined, { student: String(number) });
    location.assign(hashOf({ view: 'class', tab: 'Regrade', lab }));
  };
  const note = (
    <div className="group links">
      {isLive && <a href={`?watch=${number}`}>Watch the machine</a>}
      <a href={hashOf({ view: 'class' })}>Close</a>
    </div>
  );
  const head = (
    <div className="group">
      <h2>{student.value?.name || student.value?.id}</h2>
      <select
        aria-label="Lab"
        value={lab}
        onChange={({ target }) =>
          location.assign(hashOf({ view: 'class', student: String(number), lab: target.value }))
        }
      >
        {student.value?.labs.map((each) => (
          <option key={each.lab}>{each.lab}</option>
        ))}
      </select>
    </div>
  );
  return (
    <Panel name="student" title="Student" head={head} note={note}>
      <Loaded from={student}>
        {() =>
          progress && (
            <div key={lab} className="stack">
              {progress.due && (
                <p className="muted">
                  Due {progress.due}, which is in {me?.zone}
                </p>
              )}
              {me?.role === 'instructor' && (
                <>
                  <Adjust
                    person={number}
                    progress={progress}
                    kind="extension"
                    onDone={student.reload}
                  />
                  <Adjust
                    person={number}
                    progress={progress}
                    kind="override"
                    onDone={student.reload}
                  />
                  <p>
                    <button type="button" onClick={() => act(regrade)}>
                      Regrade, with a preview
                    </button>
                  </p>
                  <Problem text={problem} />
                </>
              )}
              <Submissions progress={progress} />
            </div>
          )
        }
      </Loaded>
    </Panel>
  );
}
