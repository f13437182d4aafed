// SPDX-License-Identifier: BSD-2-Clause
// A student's standing in one lab, and each submission with its feedback, its traces and its code.
import { useState } from 'react';
import type { Progress, SubmissionLine, SubmissionView } from '../../../backend/src/hosting/api.ts';
import { ReportView } from '../labs/report.tsx';
import { Loaded, useLoaded } from '../parts/loaded.tsx';

export const isBeingGraded = ({ submissions }: Progress): boolean =>
  submissions.some(({ score }) => score === undefined);

function Submission({ lab, line }: { lab: string; line: SubmissionLine }) {
  const view = useLoaded<SubmissionView>(`api/submissions/${line.number}`);
  return (
    <Loaded from={view}>
      {({ files, report }) => (
        <>
          {line.cause && <pre className="alarm">{line.cause}</pre>}
          {report && <ReportView lab={lab} report={report} />}
          {Object.entries(files).map(([name, text]) => (
            <details key={name} className="check">
              <summary>{name}</summary>
              <pre>{text}</pre>
            </details>
          ))}
        </>
      )}
    </Loaded>
  );
}

function labelOf({ number, received, status, score, most, counts }: SubmissionLine): string {
  const outcome = [
    score !== undefined && `${score} of ${most}`,
    status !== 'graded' && status,
    counts && 'counts',
  ];
  return `${received} (no. ${number}): ${outcome.filter(Boolean).join(', ')}`;
}

export function Submissions({ progress }: { progress: Progress }) {
  const {
    lab,
    standing,
    submissions,
    adjustments: { written },
  } = progress;
  // A choice lasts until there is a newer submission.
  const [choice, setChoice] = useState({ number: 0, among: 0 });
  const chosen =
    submissions.find(
      ({ number }) => number === choice.number && choice.among === submissions.length,
    ) ?? submissions[0];
  return (
    <div className="submissions">
      <p role="status">{standing}</p>
      {written && (
        <p>
          The written part has {written.value} marks. {written.note}
        </p>
      )}
      {chosen && (
        <>
          <select
            aria-label="Submission"
            value={chosen.number}
            onChange={({ target }) =>
              setChoice({ number: Number(target.value), among: submissions.length })
            }
          >
            {submissions.map((line) => (
              <option key={line.number} value={line.number}>
                {labelOf(line)}
              </option>
            ))}
          </select>
          <Submission key={`${chosen.number} ${chosen.score}`} lab={lab} line={chosen} />
        </>
      )}
    </div>
  );
}
