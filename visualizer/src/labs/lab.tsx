// SPDX-License-Identifier: BSD-2-Clause
// One lab's workbench: the handout, the editor, and the last report.
import { useEffect, useState } from 'react';
import type { Progress } from '../../../backend/src/hosting/api.ts';
import type { LabState } from '../../../backend/src/server/lab-api.ts';
import { isBeingGraded, Submissions } from '../class/submissions.tsx';
import { useMe } from '../identity.ts';
import { Loaded, useLoaded } from '../parts/loaded.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { Panel, Tabs } from '../parts/panel.tsx';
import { messageOf, post, requestJson } from '../server.ts';
import { useStore } from '../store.ts';
import { Draft } from './draft.ts';
import { Editor } from './editor.tsx';
import { History, oldTextsOf } from './history.tsx';
import { ReportView } from './report.tsx';

const POLL_MS = 1000;

function DraftStatus({ draft }: { draft: Draft }) {
  useStore(draft);
  const errors = draft.diagnostics.filter(({ severity }) => severity === 'error');
  return (
    <p
      role="status"
      className={draft.status.startsWith('Not') || errors.length > 0 ? 'alarm' : 'muted'}
    >
      {draft.file.editable ? draft.status : 'For reading'}
      {errors[0] && `. Line ${errors[0].line}: ${errors[0].message}`}
    </p>
  );
}

export function Lab({ first }: { first: LabState }) {
  const { id } = first;
  const [lab, setLab] = useState(first);
  const [drafts] = useState(() => first.files.map((file) => new Draft(first, file)));
  const [name, setName] = useState(() => sessionStorage.getItem(`desc-file ${id}`));
  const [doing, setDoing] = useState('');
  const [problem, setProblem] = useState('');
  const [showsHistory, setShowsHistory] = useState(false);
  const me = useMe();
  const [showsRun, setShowsRun] = useState(me === undefined);
  const progress = useLoaded<Progress>(me && `api/labs/${id}/submissions`, {
    again: isBeingGraded,
  });
  const draft = drafts.find(({ file }) => file.name === name) ?? drafts[0];
  const namesOf = (editable: boolean): string[] =>
    drafts.filter(({ file }) => file.editable === editable).map(({ file }) => file.name);
  const fail = (error: unknown): void => setProblem(messageOf(error));

  // Another editor may have changed a file, and a job from before a reload may have ended.
  useEffect(() => {
    const refresh = (): void =>
      void requestJson<LabState>(`api/labs/${id}`).then(
        (state) => {
          for (const file of state.files)
            drafts.find((each) => each.file.name === file.name)?.refresh(file);
          setLab(state);
        },
        () => undefined,
      );
    const timer = lab.busy ? setInterval(refresh, POLL_MS) : undefined;
    addEventListener('focus', refresh);
    return () => {
      clearInterval(timer);
      removeEventListener('focus', refresh);
    };
  }, [id, drafts, lab.busy]);

  function open(chosen: string): void {
    sessionStorage.setItem(`desc-file ${id}`, chosen);
    setName(chosen);
  }

  async function start(job: string, meanwhile: string): Promise<void> {
    setDoing(meanwhile);
    setProblem('');
    try {
      const saved = await Promise.all(drafts.map((each) => each.save()));
      if (saved.includes(false))
        throw new Error('A file is not saved yet, so nothing was run or submitted.');
      const path = `api/labs/${id}/${job}`;
      if (job === 'submissions') progress.set(await post<Progress>(path));
      else setLab(await post<LabState>(path));
      setShowsRun(job !== 'submissions');
    } catch (error) {
      fail(error);
    }
    setDoing('');
  }

  if (draft === undefined) return null;
  const busy = doing || (lab.busy ? 'Running…' : '');
  const { half = 'attack', label = half, editable } = draft.file;
  const button = (text: string, job: string, meanwhile: string, look = '') => (
    <button
      type="button"
      className={look}
      aria-disabled={busy !== ''}
      onClick={() => busy === '' && void start(job, meanwhile)}
    >
      {text}
    </button>
  );
  const reset = (): void =>
    void oldTextsOf(id, draft).then(
      (texts) => draft.edit(texts.at(-1)?.text ?? draft.text, true),
      fail,
    );

  const files = (
    <div className="group">
      <Tabs label="Your files" names={namesOf(true)} chosen={draft.file.name} onChoose={open} />
      <select
        aria-label="Files to read"
        value={editable ? '' : draft.file.name}
        onChange={({ target }) => open(target.value)}
      >
        <option value="" disabled>
          To read…
        </option>
        {namesOf(false).map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </div>
  );
  const tools = editable && (
    <div className="group">
      <button type="button" onClick={() => setShowsHistory(true)}>
        History
      </button>
      <button type="button" title="Your text stays under History" onClick={reset}>
        Reset
      </button>
    </div>
  );
  const jobs = (
    <div className="group">
      {button(`Run the ${label}`, `run/${half}`, 'Running…')}
      {lab.mayCompare && button('Compare', 'compare', 'Running the attack twice…')}
      {!me && button('Grade', 'grade', 'Grading…', 'primary')}
      {progress.value?.mayCheck && button('Check', 'grade', 'Running all checks…')}
      {me && button('Submit', 'submissions', 'Submitting…', 'primary')}
    </div>
  );
  return (
    <div className="lab-view">
      <Panel
        name="handout"
        title="Handout"
        note={
          <span className="muted">
            {me
              ? `${lab.due ? `Due ${lab.due}. ` : ''}Here, Run stands for lab run, and Submit for grade`
              : `In its commands, DIR is ${lab.folder}`}
          </span>
        }
      >
        <Markdown text={first.handout} />
      </Panel>
      <Panel name="files" title="Editor" head={files} note={tools} scrolls={false}>
        <Editor draft={draft} />
        <DraftStatus draft={draft} />
      </Panel>
      <Panel
        name="report"
        title="Results"
        head={
          <div className="group">
            {me && (
              <Tabs
                label="Results"
                names={['Submissions', 'Last run']}
                chosen={showsRun ? 'Last run' : 'Submissions'}
                onChoose={(tab) => setShowsRun(tab === 'Last run')}
              />
            )}
            <h2 aria-live="polite">
              {busy || (showsRun ? (lab.report?.title ?? 'No run yet') : 'Your standing')}
            </h2>
          </div>
        }
        note={jobs}
      >
        {problem && (
          <p role="alert" className="alarm">
            {problem}
          </p>
        )}
        {showsRun ? (
          <ReportView lab={id} report={lab.report} />
        ) : (
          <Loaded from={progress}>{(value) => <Submissions progress={value} />}</Loaded>
        )}
      </Panel>
      {showsHistory && <History lab={id} draft={draft} onClose={() => setShowsHistory(false)} />}
    </div>
  );
}
