// SPDX-License-Identifier: BSD-2-Clause
// What a lab's view/index.tsx exports by default.
import type { ReactNode } from 'react';
import type { History } from '../../../trace/src/history.ts';
import type { Note } from '../../../trace/src/notes.ts';

export interface PictureProps {
  /** Of its topics, up to the cursor. Students write notes too, so they may say anything. */
  notes: Note[];
  /** The same for the whole run, for axes that hold still. */
  all: Note[];
  history: History;
  /** Moves the cursor. */
  seek: (seq: number) => void;
}

export interface LabView {
  name: string;
  topics: string[];
  Picture: (props: PictureProps) => ReactNode;
}
