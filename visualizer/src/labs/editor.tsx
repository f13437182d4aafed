// SPDX-License-Identifier: BSD-2-Clause
// The editor's place. CodeMirror is slow to start, so no other view waits for it.
import { useEffect, useRef } from 'react';
import type { Draft } from './draft.ts';

export function Editor({ draft }: { draft: Draft }) {
  const holder = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const parent = holder.current;
    if (parent === null) return;
    const opened = import('./code-mirror.ts').then(({ editIn }) => editIn(parent, draft));
    return () => void opened.then((close) => close());
  }, [draft]);

  return <div className="editor" ref={holder} />;
}
