// SPDX-License-Identifier: BSD-2-Clause
// The last run or grade. Each event that its feedback names leads into that check's own trace.
import type { Report } from '../../../backend/src/server/lab-api.ts';
import { hashOf } from '../address.ts';

type Check = Report['checks'][number];

/** Of a hang or a crash, the last event listed; otherwise the first that the feedback names. */
function faultOf({ feedback }: Check): string | undefined {
  const seqs = [...feedback.matchAll(/seq (\d+)/g)].map(([, seq]) => seq);
  return feedback.includes('The last events') ? seqs.at(-1) : seqs[0];
}

function CheckView({ lab, check }: { lab: string; check: Check }) {
  const { name, passed, points, feedback, trace } = check;
  const linked = feedback.split(/(seq \d+)/).map((part, index) =>
    index % 2 && trace ? (
      <a key={index} href={hashOf({ lab, trace, seq: part.slice(4) })}>
        {part}
      </a>
    ) : (
      part
    ),
  );
  return (
    <details className="check" open={!passed}>
      <summary>
        <span className={passed ? '' : 'alarm'}>{passed ? '✓ Passed' : '× Failed'}</span> {name}{' '}
        <span className="muted">
          {passed ? points : 0} of {points}
        </span>
      </summary>
      <p>{linked}</p>
      {trace && (
        <a href={hashOf({ lab, trace, seq: faultOf(check) })}>
          {passed || !faultOf(check) ? 'Open its trace' : 'Open its trace at the fault'}
        </a>
      )}
    </details>
  );
}

export function ReportView({ lab, report }: { lab: string; report: Report | undefined }) {
  if (report === undefined)
    return (
      <p className="muted">
        Run tries one boot of the open half. A grade runs every check, with fresh secrets.
      </p>
    );
  const { log, checks, traces } = report;
  return (
    <>
      {traces.length === 2 && (
        <p>
          <a href={hashOf({ view: 'compare', lab, trace: traces[0], other: traces[1] })}>
            See the weakened and the mended run side by side
          </a>
        </p>
      )}
      {checks.map((check) => (
        <CheckView key={check.name} lab={lab} check={check} />
      ))}
      {log && (
        <details className="check" open>
          <summary>What the compiler and the guest printed</summary>
          <pre>{log}</pre>
        </details>
      )}
    </>
  );
}
