// SPDX-License-Identifier: BSD-2-Clause
// The list of labs with the student's progress, or one lab.
import { useEffect, useState } from 'react';
import type { LabState, LabSummary } from '../../../backend/src/server/lab-api.ts';
import { hashOf } from '../address.ts';
import { messageOf, requestJson } from '../server.ts';
import { Lab } from './lab.tsx';

function LabList({ labs }: { labs: LabSummary[] }) {
  return (
    <section className="lab-list" aria-label="Labs">
      <h2>Labs</h2>
      <p className="muted">
        In most, you attack the real Manager with one defence cut out, and then write that defence.
      </p>
      <ol>
        {labs.map(({ id, title, points, started, best, due, standing }) => (
          <li key={id} className="panel">
            <a href={hashOf({ view: 'labs', lab: id })}>{title}</a>
            {due && <small className="muted">Due {due}</small>}
            <progress aria-label={`Best score in ${title}`} value={best ?? 0} max={points} />
            <span className="muted">
              {best !== undefined
                ? `${best} of ${points} points`
                : standing === 'waiting' || standing === 'fault of the kit'
                  ? 'Being graded'
                  : started
                    ? standing
                      ? 'Not submitted'
                      : 'Started'
                    : 'Not started'}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Loaded({ id }: { id: string | undefined }) {
  const [found, setFound] = useState<LabSummary[] | LabState | string>(
    id ? 'Opening the lab. The first time builds it, in about ten seconds.' : '',
  );
  useEffect(() => {
    const path = id ? `api/labs/${encodeURIComponent(id)}` : 'api/labs';
    requestJson<LabSummary[] | LabState>(path).then(setFound, (error: unknown) =>
      setFound(messageOf(error)),
    );
  }, [id]);
  if (typeof found !== 'string')
    return Array.isArray(found) ? <LabList labs={found} /> : <Lab first={found} />;
  return (
    <p className="lab-list" role="status">
      {found}
    </p>
  );
}

export const Labs = ({ id }: { id: string | undefined }) => <Loaded key={id} id={id} />;
