// SPDX-License-Identifier: BSD-2-Clause
// The lab's picture: the EPC's heat map in part 1, and the pages of each node in part 2.
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { HeatMap } from './heat-map.tsx';
import { NodeMap } from './node-map.tsx';

function Picture(props: PictureProps) {
  const placing = props.all.find(({ by }) => by === 'device')?.topic.startsWith('sev-');
  return placing ? <NodeMap {...props} /> : <HeatMap {...props} />;
}

export default {
  name: 'Secure paging',
  topics: ['epc-run', 'epc-miss', 'epc-heat', 'epc-end', 'sev-vm', 'sev-pin', 'sev-use'],
  Picture,
} satisfies LabView;
