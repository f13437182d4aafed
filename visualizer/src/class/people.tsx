// SPDX-License-Identifier: BSD-2-Clause
// The roster, the staff, and everyone's link.
import { useState, type FormEvent, type ReactNode } from 'react';
import type { Member, RosterChanges } from '../../../backend/src/hosting/api.ts';
import { useMe } from '../identity.ts';
import { Dialog } from '../parts/dialog.tsx';
import { FileButton } from '../parts/file-button.tsx';
import { Problem, useAction, useLoaded } from '../parts/loaded.tsx';
import { Panel } from '../parts/panel.tsx';
import { saveAs } from '../save-as.ts';
import { post, replaceToken, request, requestJson } from '../server.ts';
import { Grid } from './grid.tsx';
import { usePaged } from './paged.tsx';

const CHANGES = {
  added: 'Added',
  returned: 'Back again',
  dropped: 'Dropped, with their work kept',
};

interface Shown {
  title: string;
  body: ReactNode;
  confirm?: [label: string, action: () => Promise<unknown>];
}

const linkShown = (name: string, link: string): Shown => ({
  title: `The link of ${name}`,
  body: (
    <p>
      Whoever has it is signed in as them: <code className="secret">{link}</code>
    </p>
  ),
});

export function People() {
  const me = useMe();
  const people = useLoaded<Member[]>('api/staff/people');
  const { shown, controls } = usePaged(people.value ?? []);
  const [act, problem] = useAction();
  const [dialog, setDialog] = useState<Shown>();
  const change = (action: () => Promise<unknown>): void => act(() => action().then(people.reload));

  async function previewRoster(file: File): Promise<void> {
    // A copy, so that what is imported is what was previewed.
    const roster = new Blob([await file.arrayBuffer()]);
    const changes = await post<RosterChanges>('api/staff/roster', roster, { preview: '' });
    const body = Object.entries(CHANGES).map(([kind, label]) => {
      const ids = changes[kind as keyof RosterChanges];
      return (
        <p key={kind}>
          <b>
            {label}: {ids.length}.
          </b>{' '}
          {ids.join(', ')}
        </p>
      );
    });
    setDialog({
      title: `What ${file.name} changes`,
      body,
      confirm: ['Import', () => post('api/staff/roster', roster)],
    });
  }

  function addStaff(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const details = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    change(async () =>
      setDialog(linkShown(details.name ?? '', await post('api/staff/people', details))),
    );
  }

  function actionsFor({ number, id, name, role }: Member) {
    const [path, called] = [`api/staff/people/${number}`, name || id];
    const revoke = async (): Promise<void> => {
      const link = await post<string>(`${path}/link`);
      if (number === me?.number) replaceToken(new URL(link).searchParams.get('token') ?? '');
      setDialog(linkShown(called, link));
    };
    const asking = (title: string, confirm: Shown['confirm']) => () =>
      setDialog({
        title,
        body: <p>Their link stops working at once. Their work stays.</p>,
        confirm,
      });
    return (
      <td className="links">
        <button
          type="button"
          className="link"
          onClick={() =>
            act(async () => setDialog(linkShown(called, await requestJson(`${path}/link`))))
          }
        >
          Show link
        </button>
        <button
          type="button"
          className="link"
          onClick={asking(`A new link for ${called}`, ['Revoke the old one', revoke])}
        >
          Revoke
        </button>
        {role !== 'student' && number !== me?.number && (
          <button
            type="button"
            className="link"
            onClick={asking(`Remove ${called}`, ['Remove them', () => post(`${path}/remove`)])}
          >
            Remove
          </button>
        )}
      </td>
    );
  }

  const tools = (
    <div className="group">
      <FileButton label="Import a roster…" onFile={(file) => act(() => previewRoster(file))} />
      <button
        type="button"
        onClick={() =>
          act(async () => saveAs('links.csv', await (await request('api/staff/links')).blob()))
        }
      >
        Export the students' links
      </button>
    </div>
  );
  const confirm = dialog?.confirm;
  return (
    <Panel name="" title="People" head={controls} note={tools}>
      <div className="stack">
        <form className="group" aria-label="New member of staff" onSubmit={addStaff}>
          <input name="id" required aria-label="Their id" placeholder="Id" />
          <input name="name" required aria-label="Their name" placeholder="Name" />
          <select name="role" aria-label="Their role">
            <option>assistant</option>
            <option>instructor</option>
          </select>
          <button type="submit">Add to the staff</button>
        </form>
        <Problem text={problem || people.problem} />
        <Grid columns={['Name', 'Id', 'Email', 'Role', 'Link']}>
          {shown.map((member) => (
            <tr key={member.number} className={member.dropped ? 'past' : undefined}>
              <td>{member.name}</td>
              <td>{member.id}</td>
              <td>{member.email}</td>
              <td>{member.role}</td>
              {member.dropped ? <td>dropped</td> : actionsFor(member)}
            </tr>
          ))}
        </Grid>
      </div>
      {dialog && (
        <Dialog key={dialog.title} title={dialog.title} onClose={() => setDialog(undefined)}>
          <div className="padded stack">
            {dialog.body}
            {confirm && (
              <p>
                <button
                  type="button"
                  className="primary"
                  onClick={() => (setDialog(undefined), change(confirm[1]))}
                >
                  {confirm[0]}
                </button>
              </p>
            )}
          </div>
        </Dialog>
      )}
    </Panel>
  );
}
