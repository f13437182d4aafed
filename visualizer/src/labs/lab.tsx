// SPDX-License-Identifier: BSD-2-Clause
// One lab's workbench: the handout, the editor, and the last report.
import { marked } from 'marked';
import { useEffect, useMemo, useState } from 'react';
import type { LabState } from '../../../backend/src/server/lab-api.ts';
import { Panel, Tabs } from '../parts/panel.tsx';
import { messageOf, requestJson } from '../server.ts';
import { useStore } from '../store.ts';
import { Draft } from './draft.ts';
import { Editor } from './editor.tsx';
import { History, oldTextsOf } from './history.tsx';
import { ReportView } from './report.tsx';

const POLL_MS = 1000;

/** The page has one h1, and what scrolls sideways must take the focus. */
const htmlOf = (markdown: string): string =>
  marked
    .parse(markdown, { async: false })
    .replace(/<(\/?)h1>/g, '<$1h2>')
    .replaceAll('<pre>', '<pre tabindex="0">');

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
  const handout = useMemo(() => ({ __html: htmlOf(first.handout) }), [first]);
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

  async function start(job: string, label: string): Promise<void> {
    setDoing(label);
    setProblem('');
    try {
      const saved = await Promise.all(drafts.map((each) => each.save()));
      if (saved.includes(false)) throw new Error('A file is not saved yet, so nothing was run.');
      setLab(await requestJson<LabState>(`api/labs/${id}/${job}`, { method: 'POST' }));
    } catch (error) {
      fail(error);
    }
    setDoing('');
  }

  if (draft === undefined) return null;
  const busy = doing || (lab.busy ? 'Running…' : '');
  const { half = 'attack', editable } = draft.file;
  const button = (text: string, job: string, label: string, look = '') => (
    <button
      type="button"
      className={look}
      aria-disabled={busy !== ''}
      onClick={() => busy === '' && void start(job, label)}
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
      {button(`Run the ${half}`, `run/${half}`, 'Running…')}
      {button('Compare', 'compare', 'Running the attack twice…')}
      {button('Grade', 'grade', 'Grading…', 'primary')}
    </div>
  );
  return (
    <div className="lab-view">
      <Panel
        name="handout"
        title="Handout"
        note={<span className="muted">In its commands, DIR is {lab.folder}</span>}
      >
        <article dangerouslySetInnerHTML={handout} />
      </Panel>
      <Panel name="files" title="Editor" head={files} note={tools} scrolls={false}>
        <Editor draft={draft} />
        <DraftStatus draft={draft} />
      </Panel>
      <Panel
        name="report"
        title="Results"
        head={<h2 aria-live="polite">{busy || (lab.report?.title ?? 'Results')}</h2>}
        note={jobs}
      >
        {problem && (
          <p role="alert" className="alarm">
            {problem}
          </p>
        )}
        <ReportView lab={id} report={lab.report} />
      </Panel>
      {showsHistory && <History lab={id} draft={draft} onClose={() => setShowsHistory(false)} />}
    </div>
  );
}
