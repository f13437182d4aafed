// SPDX-License-Identifier: BSD-2-Clause
import { useEffect, useRef, type ReactNode } from 'react';

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form method="dialog" className="panel-head">
        <h2>{title}</h2>
        <button type="submit">Close</button>
      </form>
      {children}
    </dialog>
  );
}
