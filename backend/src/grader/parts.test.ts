// SPDX-License-Identifier: BSD-2-Clause
// The grader's own logic, with no machine.
import fc from 'fast-check';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../../tests/support/desc.ts';
import { home } from '../kit.ts';
import { withoutMarkers, withStub } from './stubs.ts';
import { bindingsOf, hex, reportsOf } from './evidence.ts';
import { printable, readExcerpt } from './excerpt.ts';
import { findLab, listLabs } from './manifest.ts';
import type { HardwareEvent } from './scenario.ts';
import { storedKey } from '../user-data.ts';
import { secretsOf } from './secrets.ts';
import { newTraceFolder } from './traces.ts';

describe('secrets', () => {
  const key = Buffer.alloc(32, 1);
  const seed = (lab = '', student = '', nonce = '', scenario = '') =>
    secretsOf(key, { lab, student, nonce }).seed(scenario).toString('hex');

  test('two runs share a seed only if they agree in every part', () => {
    const parts = fc.array(fc.constantFrom('', 'a', 'aa', ',', '","'), {
      minLength: 4,
      maxLength: 4,
    });
    fc.assert(
      fc.property(parts, fc.nat(3), fc.nat(3), (run, from, to) => {
        const other = run.with(from, run[to] ?? '').with(to, run[from] ?? '');
        expect(seed(...run) === seed(...other)).toBe(run[from] === run[to]);
      }),
    );
  });

  test('draws reach each number below the limit, and no other', () => {
    fc.assert(
      fc.property(fc.string(), fc.integer({ min: 1, max: 8 }), (nonce, limit) => {
        const { draw } = secretsOf(key, { lab: '', student: '', nonce });
        const drawn = new Set(Array.from({ length: 200 }, (_, index) => draw(`${index}`, limit)));
        expect([...drawn].sort()).toEqual([...Array(limit).keys()]);
      }),
    );
  });

  test('the key is made once, is private, and decides the seed', () => {
    const path = join(scratch(), 'desc/key');
    const made = storedKey(path);
    expect(storedKey(path)).toEqual(made);
    expect(fs.statSync(path).mode & 0o777).toBe(0o600);
    expect(secretsOf(made, { lab: '', student: '', nonce: '' }).seed('').toString('hex')).not.toBe(
      seed(),
    );
    fs.writeFileSync(path, '');
    expect(() => storedKey(path)).toThrow(/damaged/);
  });
});

test('markers go, a stub takes the place of whole lines, and the rest stays', () => {
  const lines = fc
    .array(fc.constantFrom('\tx = $1;\n', '\n', '}\n', '\t/* note */\n'))
    .map((all) => all.join(''));
  fc.assert(
    fc.property(fc.array(fc.tuple(lines, lines), { minLength: 1 }), lines, (parts, stub) => {
      const source = parts
        .map(([inside, after]) => `\t/* defence G1-x { */\n${inside}\t/* } */\n${after}`)
        .join('');
      expect(withoutMarkers(source)).toBe(parts.flat().join(''));
      const [[before, inside] = []] = parts;
      const [whole, cut] = [`${before}int a(\n${inside}end; x\n${source}`, before + stub + source];
      expect(withStub(whole, `@ replace "a(" through "\\nend"\n${stub}`)).toBe(cut);
    }),
  );
  expect(withStub('a\nb\nc\n', '@ replace "a"\nA\n@ replace "c"\n')).toBe('A\nb\n');
  expect(() => withStub('x\nx\n', '@ replace "x"\n')).toThrow(/exactly one "x"/);
  expect(() => withStub('x\n', 'y\n')).toThrow(/must begin/);
});

test('an excerpt is the start of the stream, however it comes, and counts the rest', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.string()), fc.nat(40), async (chunks, most) => {
      const whole = chunks.join('');
      const cut = whole.length > most ? `\n[cut after ${most} bytes]\n` : '';
      const stream = Readable.from(chunks.map((chunk) => Buffer.from(chunk)));
      expect(await readExcerpt(stream, most)).toBe(whole.slice(0, most) + cut);
    }),
  );
  expect(printable('\x1b[2Ja\r\n\tb\x07')).toBe('a\n\tb');
});

describe('evidence', () => {
  const numbered = (events: object[]) =>
    events.map((event, seq) => ({ seq, hart: 0, ...event })) as HardwareEvent[];

  test('an entry binds the addresses inside it, at their offset', () => {
    const address = fc.bigInt(0n, 2n ** 60n);
    fc.assert(
      fc.property(address, address, fc.nat(4), fc.bigInt(-2n, 6n), (va, pa, size, offset) => {
        const entry = { type: 'epmp', va: hex(va), pa: hex(pa), size };
        const events = numbered([
          { ...entry, kind: 'window' },
          { ...entry, kind: 'region' },
        ]);
        const inside = offset >= 0 && offset < size;
        expect(bindingsOf(events, va + offset)).toEqual(
          inside ? [{ seq: 1, pa: pa + offset }] : [],
        );
      }),
    );
  });

  test("only an enclave's own call is its report", () => {
    const trap = fc.record({
      enclave: fc.nat(2),
      cause: fc.constantFrom('system-call', 'timer', 'mret'),
      call: fc.constantFrom(173n, 64n),
      value: fc.bigInt(0n, 2n ** 64n - 1n),
    });
    fc.assert(
      fc.property(fc.array(trap), (traps) => {
        const events = traps.flatMap(({ enclave, cause, call, value }) => [
          { type: 'mode', enclave, cause },
          {
            type: 'registers',
            enclave,
            x: Array(32).fill('0x0').with(11, hex(value)).with(17, hex(call)),
          },
        ]);
        const own = traps.filter(
          ({ enclave, cause, call }) => enclave === 1 && cause === 'system-call' && call === 173n,
        );
        expect(reportsOf(numbered(events), 1).map(({ values }) => values[0])).toEqual(
          own.map(({ value }) => value),
        );
      }),
    );
  });
});

describe('manifests', () => {
  const valid = fs.readFileSync(home('labs/page-remap/lab.json'), 'utf8');
  function labsWith(manifests: Record<string, string>): string {
    const labs = scratch();
    for (const [id, text] of Object.entries(manifests)) {
      fs.mkdirSync(join(labs, id));
      fs.writeFileSync(join(labs, id, 'lab.json'), text);
    }
    return labs;
  }

  test('labs are found by their folders, and come in course order', () => {
    const labs = labsWith({ a: valid, b: valid.replace(/"order": \d+/, '"order": 1') });
    expect(listLabs(labs).map(({ id }) => id)).toEqual(['b', 'a']);
  });

  test.each([
    ['"format": 1', '"format": 2', /format 1/],
    ['"attack.c"', '"../attack.c"', /no folder/],
    ['"leak"', '"late"', /same id/],
    ['"points": 20', '"points": -1', /points/],
    ['"title"', '"titel"', /titel/],
    ['{', '', /lab\.json is not a valid manifest/],
  ])('%s as %j is refused', (from, to, message) => {
    expect(() => findLab('a', labsWith({ a: valid.replace(from, to) }))).toThrow(message);
  });
});

test('runs at the same time keep their traces, and a minute later only the last 16 do', async () => {
  const cache = scratch();
  vi.stubEnv('DESC_CACHE', cache);
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const kept = () => fs.readdirSync(join(cache, 'traces')).length;
  vi.setSystemTime('2027-03-01T12:00:00Z');
  for (let run = 0; run < 20; run++) await newTraceFolder('iago');
  expect(kept()).toBe(20);
  vi.setSystemTime('2027-03-01T12:01:01Z');
  await newTraceFolder('iago');
  expect(kept()).toBe(16);
});
