// SPDX-License-Identifier: BSD-2-Clause
import { useRef } from 'react';

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  function take(element: HTMLInputElement): void {
    const file = element.files?.[0];
    // So that the same file can be chosen again.
    element.value = '';
    if (file) onFile(file);
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={({ target }) => take(target)} />
    </>
  );
}
