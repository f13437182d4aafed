// SPDX-License-Identifier: BSD-2-Clause
import type { ReactNode } from 'react';

/** `children` are its rows. */
export const Grid = ({ columns, children }: { columns: ReactNode[]; children: ReactNode }) => (
  <table className="grid">
    <thead>
      <tr>
        {columns.map((column, index) => (
          <th key={index}>{column}</th>
        ))}
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
);
