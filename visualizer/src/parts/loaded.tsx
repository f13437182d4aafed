// SPDX-License-Identifier: BSD-2-Clause
// What a component has asked the server for, and what it has asked it to do.
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { messageOf, Refused, requestJson } from '../server.ts';

const AGAIN_MS = 1500;

export interface Loading<Value> {
  value?: Value;
  problem?: string;
  set: (value: Value) => void;
  reload: () => void;
}

interface Asking<Value> {
  /** Whether to ask again soon. This and `load` must be the same from render to render. */
  again?: (value: Value) => boolean;
  /** In the place of one plain request. */
  load?: (path: string, old?: Value) => Promise<Value>;
}

const plainly = <Value,>(path: string): Promise<Value> => requestJson<Value>(path);

export const always = (): boolean => true;

export function useLoaded<Value>(
  path: string | undefined,
  { again, load = plainly }: Asking<Value> = {},
): Loading<Value> {
  const [got, setGot] = useState<{ path?: string; value?: Value; problem?: string; due?: number }>(
    {},
  );

  useEffect(() => {
    const own = got.path === path ? got : { due: 0, value: undefined };
    if (path === undefined || own.due === undefined) return;
    let wanted = true;
    const timer = setTimeout(() => {
      load(path, own.value).then(
        (value) => wanted && setGot({ path, value, due: again?.(value) ? AGAIN_MS : undefined }),
        (error: unknown) => {
          const due = error instanceof Refused ? undefined : AGAIN_MS;
          if (wanted) setGot({ path, value: own.value, problem: messageOf(error), due });
        },
      );
    }, own.due);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, got, again, load]);

  return {
    ...(got.path === path && got),
    set: (value) => setGot({ path, value, due: again?.(value) ? AGAIN_MS : undefined }),
    reload: useCallback(() => setGot((old) => ({ ...old, due: 0 })), []),
  };
}

export const Problem = ({ text }: { text?: string }) =>
  text ? (
    <p role="alert" className="alarm">
      {text}
    </p>
  ) : null;

export function Loaded<Value>({
  from,
  children,
}: {
  from: Loading<Value>;
  children: (value: Value) => ReactNode;
}) {
  return (
    <>
      <Problem text={from.problem} />
      {from.value !== undefined && children(from.value)}
    </>
  );
}

/** Returns what runs an action, and why the last one failed. */
export function useAction(): [act: (action: () => Promise<unknown>) => void, problem: string] {
  const [problem, setProblem] = useState('');
  const act = (action: () => Promise<unknown>): void =>
    void action().then(
      () => setProblem(''),
      (error: unknown) => setProblem(messageOf(error)),
    );
  return [act, problem];
}
