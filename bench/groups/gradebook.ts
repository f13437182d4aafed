// SPDX-License-Identifier: BSD-2-Clause
// The gradebook of a large class at the end of its term. Its scores are made up, as only their number matters.
import { readRoster } from '../../backend/src/class/roster.ts';
import { listLabs } from '../../backend/src/grader/manifest.ts';
import { classFolder, Store } from '../../backend/src/hosting/store/store.ts';
import { launchChromium } from '../../tests/support/chromium.ts';
import { Member } from '../../tests/support/member.ts';
import { scratch, serve, usualSeconds, writeCourse } from '../command.ts';
import type { Figure } from '../figure.ts';

const [STUDENTS, LABS, ATTEMPTS] = [3000, 12, 5];
const DUE = Date.parse('2026-03-12T23:59-05:00');
const HOUR = 3_600_000;

/** A tenth of the last attempts are late. */
function fill(data: string, course: string, labs: string[]): void {
  const { db, people, submissions } = new Store(classFolder(data));
  people.enrol('the bench', readRoster(course.replace('course.yaml', 'roster.csv')));
  db.atomically(() => {
    for (const lab of labs)
      for (let attempt = 1 - ATTEMPTS; attempt <= 0; attempt++)
        for (const { number } of people.all())
          submissions.add(
            number,
            lab,
            { 'attack.c': '.'.repeat(5000) },
            DUE + (attempt - 9 + (number % 10)) * HOUR + HOUR / 2,
          );
    db.run(
      "UPDATE grades SET status = 'graded', score = number * 37 % 101, most = 100, failed = '[]'",
    );
  });
}

async function seconds(work: () => Promise<unknown>): Promise<{ seconds: number }> {
  const started = performance.now();
  await work();
  return { seconds: (performance.now() - started) / 1000 };
}

export async function* gradebook(): AsyncGenerator<Figure> {
  const labs = listLabs()
    .slice(0, LABS)
    .map(({ id }) => id);
  const rules = labs.map((id) => `  ${id}:\n    due: 2026-03-12 23:59\n`).join('');
  const [data, course] = [
    scratch(),
    writeCourse(STUDENTS, `slip_days: 3\nlate_percent_per_day: 10\nlabs:\n${rules}`),
  ];
  fill(data, course, labs);
  const browser = await launchChromium();
  const server = await serve('--course', course, '--data', data);

  async function open(): Promise<{ seconds: number }> {
    const page = await browser.newPage();
    const taken = await seconds(async () => {
      await page.goto(`${server.address}#view=class`);
      await page.locator('.gradebook tbody tr').nth(99).waitFor();
    });
    await page.close();
    return taken;
  }

  const name = `The gradebook of ${STUDENTS} students, in a new tab`;
  const first = await open();
  yield { name, value: await usualSeconds(open), unit: 's', most: 1 };
  yield {
    name: 'The same, the moment that the server has started',
    value: first.seconds,
    unit: 's',
  };
  const instructor = new Member(new URL(server.address));
  for (const path of ['sheet?format=canvas', `checks/${labs[0]}`, `marking/${labs[0]}`, 'people'])
    yield {
      name: path,
      value: await usualSeconds(() => seconds(() => instructor.text('GET', `api/staff/${path}`))),
      unit: 's',
    };
  await Promise.all([browser.close(), server.stop()]);
}
