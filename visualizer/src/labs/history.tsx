// SPDX-License-Identifier: BSD-2-Clause
// A file's earlier texts, down to the starting one. Going back keeps the present text too.
import { useEffect, useState } from 'react';
import type { OldText } from '../../../backend/src/server/lab-api.ts';
import { Dialog } from '../parts/dialog.tsx';
import { messageOf, requestJson } from '../server.ts';
import type { Draft } from './draft.ts';

export async function oldTextsOf(lab: string, draft: Draft): Promise<OldText[]> {
  await draft.save();
  return requestJson(`api/labs/${lab}/history/${draft.file.name}`);
}

export function History({
  lab,
  draft,
  onClose,
}: {
  lab: string;
  draft: Draft;
  onClose: () => void;
}) {
  const [texts, setTexts] = useState<OldText[]>([]);
  const [index, setIndex] = useState(0);
  const [problem, setProblem] = useState('');
  const chosen = texts[index];
  useEffect(
    () =>
      void oldTextsOf(lab, draft).then(setTexts, (error: unknown) => setProblem(messageOf(error))),
    [lab, draft],
  );

  return (
    <Dialog title={`History of ${draft.file.name}`} onClose={onClose}>
      <div className="group">
        <select
          aria-label="Version"
          value={index}
          onChange={({ target }) => setIndex(Number(target.value))}
        >
          {texts.map(({ time }, each) => (
            <option key={each} value={each}>
              {time === undefined
                ? 'The starting file'
                : `Until ${new Date(time).toLocaleString()}`}
            </option>
          ))}
        </select>
        <button
          type="button"
          className="primary"
          disabled={!chosen}
          onClick={() => (draft.edit(chosen?.text ?? '', true), onClose())}
        >
          Restore this
        </button>
        <span className="alarm">{problem}</span>
      </div>
      <pre className="source" tabIndex={0}>
        {chosen?.text}
      </pre>
    </Dialog>
  );
}
