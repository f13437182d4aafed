// SPDX-License-Identifier: BSD-2-Clause
// The frame that every panel shares.
import type { ReactNode } from 'react';

interface Props {
  /** Its class, for the style sheets. */
  name: string;
  title: string;
  note?: ReactNode;
  /** What scrolls takes the focus, so that the arrow keys can move it. */
  scrolls?: boolean;
  children: ReactNode;
}

export function Panel({ name, title, note, scrolls = true, children }: Props) {
  return (
    <section className={`panel ${name}`} aria-label={title}>
      <div className="panel-head">
        <h2>{title}</h2>
        <div className="muted">{note}</div>
      </div>
      <div className="panel-body" tabIndex={scrolls ? 0 : undefined}>
        {children}
      </div>
    </section>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty muted">{children}</p>;
}

export function EnclaveTag({ id }: { id: number }) {
  return (
    <abbr className="tag enclave" title={`Enclave ${id}`}>
      E{id}
    </abbr>
  );
}
