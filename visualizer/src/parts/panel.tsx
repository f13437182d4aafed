// SPDX-License-Identifier: BSD-2-Clause
// The frame that panels share.
import type { ReactNode } from 'react';

interface Props {
  /** Its class, for the style sheets. */
  name: string;
  title: string;
  /** In the place of the title. */
  head?: ReactNode;
  note?: ReactNode;
  /** What scrolls takes the focus, so that the arrow keys can move it. */
  scrolls?: boolean;
  hidden?: boolean;
  children: ReactNode;
}

export function Panel({ name, title, head, note, scrolls = true, hidden, children }: Props) {
  return (
    <section className={`panel ${name}`} aria-label={title} hidden={hidden}>
      <div className="panel-head">
        {head ?? <h2>{title}</h2>}
        {note}
      </div>
      <div className="panel-body" tabIndex={scrolls ? 0 : undefined}>
        {children}
      </div>
    </section>
  );
}

export function Tabs<Name extends string>({
  label,
  names,
  chosen,
  onChoose,
}: {
  label: string;
  names: readonly Name[];
  chosen: string;
  onChoose: (name: Name) => void;
}) {
  return (
    <div className="tabs" role="group" aria-label={label}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
