// SPDX-License-Identifier: BSD-2-Clause
// Someone in a hosted class, who asks the server what the page would.
import { parse } from 'csv-parse/sync';
import type { Progress } from '../../backend/src/hosting/api.ts';

export class Member {
  constructor(readonly link: URL) {}

  /** A body that is no string goes as JSON. */
  ask(method: string, path: string, body?: unknown): Promise<Response> {
    const address = new URL(path, this.link);
    address.searchParams.set('token', this.link.searchParams.get('token') ?? '');
    return fetch(address, { method, body: typeof body === 'string' ? body : JSON.stringify(body) });
  }

  async status(method: string, path: string, body?: unknown): Promise<number> {
    const response = await this.ask(method, path, body);
    await response.arrayBuffer();
    return response.status;
  }

  async text(method: string, path: string, body?: unknown): Promise<string> {
    const response = await this.ask(method, path, body);
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    return text;
  }

  async get<Value>(path: string): Promise<Value> {
    return JSON.parse(await this.text('GET', path)) as Value;
  }

  async post<Value>(path: string, body?: unknown): Promise<Value> {
    return JSON.parse(await this.text('POST', path, body)) as Value;
  }

  async save(lab: string, files: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(files))
      await this.text('PUT', `api/labs/${lab}/files/${name}`, text);
  }

  /** Returns the submission's number, once it is acknowledged. */
  async submit(lab: string, files: Record<string, string> = {}): Promise<number> {
    await this.save(lab, files);
    return (await this.post<Progress>(`api/labs/${lab}/submissions`)).submissions[0]?.number ?? NaN;
  }

  progress(lab: string): Promise<Progress> {
    return this.get(`api/labs/${lab}/submissions`);
  }

  /** By id, for an instructor. */
  async students(): Promise<Record<string, Member>> {
    const rows = parse<{ id: string; link: string }>(await this.text('GET', 'api/staff/links'), {
      columns: true,
    });
    return Object.fromEntries(
      rows.map(({ id, link }) => [id, new Member(new URL(new URL(link).search, this.link))]),
    );
  }
}
