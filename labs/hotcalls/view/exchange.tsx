// SPDX-License-Identifier: BSD-2-Clause
// One call: what the enclave asked, where each answer points in the mailbox, and what came of it.
import { LOOKS } from './outcomes.ts';
import { isFalse, MAILBOX_BYTES, nameOf, outcomeOf, type Answer, type Call } from './traffic.ts';

/** The mailbox's bytes are drawn to scale, with a margin for what lies outside them. */
const [BYTES_X, SCALE, MARGIN] = [294, 1.5, 32];
const BYTES = Number(MAILBOX_BYTES);

const xOf = (offset: bigint): number =>
  BYTES_X + SCALE * Math.max(-MARGIN, Math.min(BYTES + MARGIN, Number(offset)));

const short = (value: bigint): string =>
  value > 99_999n || value < -99_999n ? Number(value).toExponential(1) : String(value);

function Side({ x, hue, lines }: { x: number; hue: string; lines: string[] }) {
  return (
    <g transform={`translate(${x} 6)`}>
      <rect width={196} height={124} rx={6} fill="var(--faint)" stroke={hue} />
      {lines.map((line, row) => (
        <text key={row} x={10} y={20 + 22 * row} {...(row === 0 && { fill: hue, fontWeight: 600 })}>
          {line}
        </text>
      ))}
    </g>
  );
}

function Claim({ call, answer, row }: { call: Call; answer: Answer; row: number }) {
  const { result, offset } = answer;
  const lie = isFalse(call, answer);
  const hue = lie ? 'var(--alarm)' : 'var(--enclave)';
  const [from, to] = [xOf(offset), xOf(offset + result)];
  return (
    <g transform={`translate(0 ${58 + 36 * row})`} fill={hue}>
      <rect x={Math.min(from, to)} width={Math.max(3, Math.abs(to - from))} height={10} />
      <text x={390} y={24} textAnchor="middle">
        {row > 0 && 'then: '}result {short(result)}, data at offset {short(offset)}
        {lie && ' (false)'}
      </text>
    </g>
  );
}

/** The relay notes each fetch, so an answer that stays the same comes twice. */
const changesOf = ({ answers }: Call): Answer[] =>
  answers.filter(
    ({ result, offset }, at) =>
      result !== answers[at - 1]?.result || offset !== answers[at - 1]?.offset,
  );

function responderLines(call: Call): string[] {
  const { busy, posts, answers } = call;
  const lines = busy === undefined ? [] : ['is busy'];
  if (posts[0]?.way === 'ordinary') return [...lines, 'is passed by: a system call'];
  if (answers.length === 0) return [...lines, 'has not answered'];
  const changed = changesOf(call).length > 1;
  return [...lines, 'has answered', ...(changed ? ['has changed its answer'] : [])];
}

export function Exchange({ call, number }: { call: Call; number: number }) {
  const { back, enclave, posts } = call;
  const requester = [
    `Enclave ${enclave}, hart 0`,
    `call ${number}: ${nameOf(call)}`,
    back ? `returned ${short(back.result)}` : 'is waiting',
    back ? LOOKS[outcomeOf(call)].label : '',
    back?.stray ? `stray bytes written: ${short(back.stray)}` : '',
  ];
  const claims = posts[0]?.way === 'ordinary' ? [] : changesOf(call).slice(-2);
  return (
    <>
      <Side x={4} hue="var(--enclave)" lines={requester} />
      <Side x={580} hue="var(--linux)" lines={['Responder, hart 1', ...responderLines(call)]} />
      <rect x={226} y={6} width={328} height={124} rx={6} fill="none" stroke="var(--line)" />
      <path d="M200 68h26M554 68h26" stroke="var(--muted)" />
      <text x={390} y={26} textAnchor="middle" fontWeight={600}>
        Mailbox, in the open window
      </text>
      <rect x={BYTES_X} y={36} width={BYTES * SCALE} height={18} fill="var(--changed)" />
      <g textAnchor="middle">
        <text x={390} y={49}>
          bytes[0] to bytes[{BYTES - 1}]
        </text>
        {[262, 518].map((x) => (
          <text key={x} x={x} y={49} fill="var(--muted)">
            outside
          </text>
        ))}
      </g>
      {claims.map((answer, row) => (
        <Claim key={answer.seq} call={call} answer={answer} row={row} />
      ))}
    </>
  );
}
