// SPDX-License-Identifier: BSD-2-Clause
// One request's chain of trust: who signed what, where it is broken, and what the enclave said.
import { CHAINS, type Link } from './chains.ts';
import { deedOf, groupOf, type Flaw } from './deeds.ts';
import { wentWell, type Trial } from './trials.ts';

export const CHAIN_HEIGHT = 186;

const [ROW, BOX_HEIGHT] = [52, 26];
const SIGNER = { x: 1, width: 104 };
const STATEMENT = { x: 170, width: 240 };
const ENCLAVE = { x: 450, width: 130 };
const MIDDLE = CHAIN_HEIGHT / 2;

const inkFor = (broken: boolean): string => (broken ? 'var(--alarm)' : 'var(--muted)');

function Box(props: { x: number; width: number; y: number; hue: string; label: string }) {
  const { x, width, y, hue, label } = props;
  const fill = `color-mix(in srgb, ${hue} 10%, var(--surface))`;
  return (
    <>
      <rect
        {...{ x, width, fill }}
        y={y - BOX_HEIGHT / 2}
        height={BOX_HEIGHT}
        rx={5}
        stroke={hue}
      />
      <text x={x + width / 2} y={y + 4} textAnchor="middle" fill="var(--text)">
        {label}
      </text>
    </>
  );
}

function Wire({ path, broken = false }: { path: string; broken?: boolean }) {
  const dashes = broken ? '4 3' : undefined;
  return <path d={path} fill="none" stroke={inkFor(broken)} strokeDasharray={dashes} />;
}

function Row({ link, y, flaw }: { link: Link; y: number; flaw?: Flaw }) {
  const { statement, signer, says, tie, verb = 'signs' } = link;
  const [forged, wrong, loose] = [
    flaw === `${statement} signer`,
    flaw === `${statement} content`,
    flaw === `${statement} tie`,
  ];
  const [from, end, tieX] = [
    SIGNER.x + SIGNER.width,
    STATEMENT.x + STATEMENT.width,
    STATEMENT.x + 24,
  ];
  return (
    <g>
      <Box
        {...SIGNER}
        y={y}
        label={signer}
        hue={`var(--${signer === 'Manager' ? 'manager' : 'keyword'})`}
      />
      <Wire path={`M${from} ${y}H${STATEMENT.x}`} broken={forged} />
      <text x={(from + STATEMENT.x) / 2} y={y - 4} textAnchor="middle" fill={inkFor(forged)}>
        {forged ? '✗ did not' : verb}
      </text>
      <Box
        {...STATEMENT}
        y={y}
        label={`${wrong ? '✗ ' : ''}${statement}: ${says}`}
        hue={inkFor(wrong)}
      />
      {tie !== undefined && (
        <>
          <Wire path={`M${tieX} ${y - BOX_HEIGHT / 2}v${BOX_HEIGHT - ROW}`} broken={loose} />
          <text x={tieX + 8} y={y - ROW / 2 + 4} fill={inkFor(loose)}>
            {loose ? `✗ ${tie}` : tie}
          </text>
        </>
      )}
      <Wire path={`M${end} ${y}C${end + 20} ${y} ${end + 20} ${MIDDLE} ${ENCLAVE.x} ${MIDDLE}`} />
    </g>
  );
}

export function outcomeOf({ name, answer }: Trial): string {
  if (!answer) return 'is deciding';
  if (!answer.granted) return 'refuses';
  if (!answer.sound && !deedOf(name).hostile) return 'answers wrongly';
  return `gives ${CHAINS[groupOf(name)].gives}`;
}

export function ChainPicture({ trial }: { trial: Trial }) {
  const { links, enclave } = CHAINS[groupOf(trial.name)];
  const top = MIDDLE - ((links.length - 1) * ROW) / 2;
  const [mark, ink] = !trial.answer
    ? ['', 'var(--muted)']
    : wentWell(trial)
      ? ['✓ ', 'var(--enclave)']
      : ['✗ ', 'var(--alarm)'];
  return (
    <g>
      {links.map((link, at) => (
        <Row
          key={link.statement}
          link={link}
          y={top + at * ROW}
          flaw={deedOf(trial.name).hostile?.flaw}
        />
      ))}
      <Box {...ENCLAVE} y={MIDDLE} label={enclave} hue="var(--enclave)" />
      <text
        x={ENCLAVE.x + ENCLAVE.width / 2}
        y={MIDDLE + 32}
        textAnchor="middle"
        fontSize={13}
        fontWeight={600}
        fill={ink}
      >
        {mark + outcomeOf(trial)}
      </text>
    </g>
  );
}
