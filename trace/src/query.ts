// SPDX-License-Identifier: BSD-2-Clause
// Conditions on events, as people type them for a search, a filter or a breakpoint.
import type { History } from './history.ts';
import { LAYOUTS, type Layout, type TraceEvent } from './schema.ts';

export const LONGEST_QUERY = 200;

const STAMP = ['seq', 'time', 'hart', 'source', 'type'];
/** The fields that a bare word is looked for in. */
const WORDS = [
  'type',
  'name',
  'cause',
  'reason',
  'state',
  'violation',
  'kind',
  'handling',
  'topic',
];
const KEYS = new Set([...STAMP, ...LAYOUTS.flatMap(({ fields }) => fields.map(([name]) => name))]);

export class QueryError extends Error {}

export interface Query {
  /** By code: may an event of it match? Most then need no decoding, and the machine no stop. */
  codes: boolean[];
  matches(event: TraceEvent): boolean;
}

interface Term {
  keys: string[];
  test(value: unknown): boolean;
}

function termOf(text: string): Term {
  const [, key, operator, wanted = ''] = /^(\w+)(=|!=|<|>)(.*)$/.exec(text) ?? [];
  if (key === undefined)
    return {
      keys: WORDS,
      test: (value) => typeof value === 'string' && value.toLowerCase() === text.toLowerCase(),
    };
  if (!KEYS.has(key)) throw new QueryError(`No event has a field "${key}".`);
  const number = wanted === '' ? NaN : Number(wanted);
  const isNumber = /^(0x[0-9a-f]+|\d+)$/i.test(wanted);
  if ((operator === '<' || operator === '>') && !isNumber)
    throw new QueryError(`"${text}" needs a number.`);
  const equal = (value: unknown): boolean =>
    isNumber && /^(0x[0-9a-f]+|\d+)$/.test(String(value))
      ? BigInt(value as string | number) === BigInt(wanted)
      : String(value).toLowerCase() === wanted.toLowerCase();
  const tests: Record<string, (value: unknown) => boolean> = {
    '=': equal,
    '!=': (value) => !equal(value),
    '<': (value) => Number(value) < number,
    '>': (value) => Number(value) > number,
  };
  // The event "enclave" calls its enclave "id".
  return { keys: key === 'enclave' ? [key, 'id'] : [key], test: tests[operator ?? '='] ?? equal };
}

function mayMatch({ type, source, fields }: Layout, term: Term): boolean {
  return term.keys.some((key) => {
    if (key === 'type' || key === 'source') return term.test(key === 'type' ? type : source);
    const field = fields.find(([name]) => name === key)?.[1];
    return (
      STAMP.includes(key) ||
      (field !== undefined && (field.values?.some((value) => term.test(value)) ?? true))
    );
  });
}

/** Every term must hold: a word, or FIELD=VALUE, with !=, < or > too. An empty query matches all. */
export function parseQuery(text: string): Query {
  if (text.length > LONGEST_QUERY)
    throw new QueryError(`Give at most ${LONGEST_QUERY} characters.`);
  const terms = text
    .replace(/\s*(!=|[=<>])\s*/g, '$1')
    .split(/\s+/)
    .filter(Boolean)
    .map(termOf);
  const holds = (event: object, term: Term): boolean =>
    term.keys.some((key) => {
      const value = (event as Record<string, unknown>)[key];
      return (
        value !== undefined &&
        (Array.isArray(value) ? value : [value]).some((each) => term.test(each))
      );
    });
  return {
    codes: LAYOUTS.map((layout) => terms.every((term) => mayMatch(layout, term))),
    matches: (event) => terms.every((term) => holds(event, term)),
  };
}

export const matchesAt = (history: History, query: Query, seq: number): boolean =>
  (query.codes[history.codeOf(seq)] ?? true) && query.matches(history.event(seq));

/** The nearest match after `from`, or before it, among at most `reach` events. */
export function findEvent(
  history: History,
  query: Query,
  from: number,
  step: 1 | -1,
  reach = Infinity,
): number | undefined {
  let seq = step > 0 ? Math.max(from + 1, history.first) : Math.min(from, history.end) - 1;
  for (; seq >= history.first && seq < history.end && reach-- > 0; seq += step)
    if (matchesAt(history, query, seq)) return seq;
  return undefined;
}
