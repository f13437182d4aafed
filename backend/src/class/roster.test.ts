// SPDX-License-Identifier: BSD-2-Clause
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../tests/support/desc.ts';
import { readRoster } from './roster.ts';

const file = join(scratch(), 'roster.csv');

function read(content: string | Buffer) {
  writeFileSync(file, content);
  return readRoster(file);
}

const CLASS = [
  { id: '0042', name: 'Åsa Lind', email: 'asa@example.org' },
  { id: 'b7', name: 'Núñez, Iker', email: 'iker@example.org' },
];
const ROWS = '0042,Åsa Lind,asa@example.org\nb7,"Núñez, Iker",iker@example.org\n';

test.each([
  ['plain', `id,name,email\n${ROWS}`],
  ['with a title and blank rows', `Spring; "TEEs"\n,,\n Student ID ,NAME,E-mail\n${ROWS},,\n\n`],
  ['with mixed line ends', `\ufeff"id",name,email\r\n${ROWS.replace('\n', '\r')}`],
  [
    'with semicolons',
    'sep=;\nemail;name;id\nasa@example.org;Åsa Lind;0042\niker@example.org;"Núñez, Iker";b7',
  ],
  [
    'typed with spaces',
    `id, name, email\n${ROWS.replace(',"', ', "').replace('0042,', '0042 , ')}`,
  ],
])('%s', (_, text) => expect(read(text)).toEqual(CLASS));

test("Canvas's export, without the rows that are no students", () => {
  const text = [
    'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (81)',
    ',,,,,Manual Posting',
    '    Points Possible,,,,,10.00',
    'Åsa Lind,311,0042,asa@example.org,Lab 2,7',
    '"Student, Test",999,,5f3a,Lab 2,',
  ].join('\n');
  expect(read(text)).toEqual([
    { ...CLASS[0], canvas: { id: '311', login: 'asa@example.org', section: 'Lab 2' } },
  ]);
});

test("Moodle's export", () => {
  const text =
    '"First name","Last name","ID number","Email address"\nÅsa,Lind,0042,asa@example.org';
  expect(read(text)).toEqual([CLASS[0]]);
});

test.each([
  [`id,name,email\n${ROWS}0042,Other,o@example.org`, /duplicate id 0042, on lines 2 and 4/],
  [Buffer.from(`id,name,email\n${ROWS}`, 'latin1'), /not UTF-8.*Windows-1252/],
  [Buffer.from(`\ufeffid,name,email\n${ROWS}`, 'utf16le'), /not UTF-8.*UTF-16/],
  [ROWS, /no row has the heading "id"/],
  ['', /no row has the heading "id"/],
  [`id,name,email\n${ROWS}2 students`, /line 4 has one cell/],
  ['id,name,email\n', /lists no student/],
  ['id,name,email\n,Åsa,asa@example.org', /line 2 has no id/],
  ['id,name,email\nb7,Núñez, Iker,iker@example.org', /line 2 has more cells/],
  ['id,name,email\nb7,"Núñez,iker@example.org\n', /Quote Not Closed/],
  ['id,name,email\n2.02701E+11,Åsa,asa@example.org', /rounded the id on line 2/],
])('what is unclear is refused (%#)', (content, message) =>
  expect(() => read(content)).toThrow(message),
);

test('any class reads back, however a spreadsheet saved it', () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'aé ,;"\'\t\n=') })
    .map((value) => value.trim());
  const student = fc.record({ id: fc.stringMatching(/^[0-9]{1,9}$/), name: text, email: text });
  fc.assert(
    fc.property(
      fc.uniqueArray(student, { minLength: 1, selector: ({ id }) => id }),
      fc.record({
        delimiter: fc.constantFrom(',', ';', '\t'),
        record_delimiter: fc.constantFrom('\n', '\r\n'),
        bom: fc.boolean(),
        quoted: fc.boolean(),
      }),
      (students, saved) => {
        const csv = stringify(students, { ...saved, header: true, quoted_match: '\n' });
        expect(read(csv)).toEqual(students);
      },
    ),
    { seed: 5 },
  );
});
