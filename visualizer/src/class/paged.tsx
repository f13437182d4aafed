// SPDX-License-Identifier: BSD-2-Clause
// A long list of people, a page at a time, with a box to search it.
import { useState } from 'react';
import type { Named } from '../../../backend/src/hosting/api.ts';

const PAGE = 100;

export function usePaged<Row extends Named>(rows: Row[]) {
  const [search, setSearch] = useState('');
  const [wanted, setPage] = useState(0);
  const found = rows.filter(({ id, name }) =>
    `${id} ${name}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const last = Math.max(0, Math.ceil(found.length / PAGE) - 1);
  const page = Math.min(wanted, last);
  const controls = (
    <div className="group">
      <input
        type="search"
        aria-label="Find by name or id"
        placeholder="Name or id"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {last > 0 && (
        <>
          <button type="button" disabled={page === 0} onClick={() => setPage(page - 1)}>
            Previous
          </button>
          <button type="button" disabled={page === last} onClick={() => setPage(page + 1)}>
            Next
          </button>
        </>
      )}
      <span className="muted">
        {last > 0 && `${page * PAGE + 1} to ${Math.min(found.length, (page + 1) * PAGE)} of `}
        {found.length} listed
      </span>
    </div>
  );
  return { shown: found.slice(page * PAGE, (page + 1) * PAGE), controls };
}
