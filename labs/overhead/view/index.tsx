// SPDX-License-Identifier: BSD-2-Clause
// Where the instructions go: user code, the Manager or Linux.
import { useCallback } from 'react';
import { codeOf } from '../../../trace/src/schema.ts';
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { Bill } from './bill.tsx';
import type { EventAt } from './ledger.ts';
import { PriceList } from './price-list.tsx';

const NEEDED = [codeOf('mode'), codeOf('registers')];

function Picture(props: PictureProps) {
  const { history, all } = props;
  const eventAt = useCallback<EventAt>(
    (seq) =>
      seq >= history.first && seq < history.end && NEEDED.includes(history.codeOf(seq))
        ? history.event(seq)
        : undefined,
    [history],
  );
  const Half = all[0]?.topic === 'oh-begin' ? Bill : PriceList;
  return <Half {...props} eventAt={eventAt} />;
}

export default {
  name: 'Where the instructions go',
  topics: ['oh-open', 'oh-shut', 'oh-done', 'oh-claim', 'oh-begin', 'oh-end', 'oh-sum'],
  Picture,
} satisfies LabView;
