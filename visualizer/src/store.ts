// SPDX-License-Identifier: BSD-2-Clause
// Something that changes in place, and that components draw again when it does.
import { useSyncExternalStore } from 'react';

export class Store {
  private changes = 0;
  private readonly subscribers = new Set<() => void>();

  readonly version = (): number => this.changes;

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  };

  protected changed(): void {
    this.changes++;
    this.subscribers.forEach((subscriber) => subscriber());
  }
}

export const useStore = (store: Store): number =>
  useSyncExternalStore(store.subscribe, store.version);
