// SPDX-License-Identifier: BSD-2-Clause
// The page on machines without ePMP.
import { describe, test } from 'vitest';
import { findGem5 } from '../../backend/src/machine/gem5.ts';
import { up } from '../../tests/support/up.ts';
import { openPage, sees, shows } from './visit.ts';

describe.each([
  ['pmp', / s/],
  ['gem5', /cycle [\d,]+/],
])('on %s', (machine, time) => {
  test.skipIf(machine === 'gem5' && findGem5() === undefined)(
    'an enclave and a denial are shown, as enforced by software',
    async () => {
      const { address } = await up([
        '--port',
        '0',
        '--machine',
        machine,
        '--harts',
        '1',
        '--memory',
        '128M',
      ]);
      const page = await openPage(address);
      await page.keyboard.type('desc-run sleep 600 &\n');
      await shows('Sharing', /clock_nanosleep\s+read 16 B/, page);
      await shows('ePMP', /enforced by software[^]*region\s+0x/, page);
      await page.keyboard.type('desc-peek $!\n');
      await sees('was refused', page);
      await shows('Explanation', /Linux tried to read .*enclave 1 \(sleep/, page);
      await shows('Explanation', time, page);
    },
  );
});
