// SPDX-License-Identifier: BSD-2-Clause
// Who has signed in, on a class's server. On one's own there is nobody.
import { createContext, useContext } from 'react';
import type { Me } from '../../backend/src/hosting/api.ts';

export const Identity = createContext<Me | undefined>(undefined);

export const useMe = (): Me | undefined => useContext(Identity);
