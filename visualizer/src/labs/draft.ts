// SPDX-License-Identifier: BSD-2-Clause
// One file being edited. Each keystroke goes to the browser's own storage at once, and to the
// server soon after, so neither a reload nor a lost connection loses any.
import type { Diagnostic, LabFile, LabState, Saved } from '../../../backend/src/server/lab-api.ts';
import { messageOf, Refused, requestJson } from '../server.ts';
import { Store } from '../store.ts';

const SAVE_AFTER_MS = 400;
const COMPILE_AFTER_MS = 700;
const RETRY_MS = 2000;

export class Draft extends Store {
  text: string;
  status = 'Saved';
  diagnostics: Diagnostic[] = [];
  private saved: Pick<LabFile, 'text' | 'version'>;
  private keepOld = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private saving: Promise<boolean> = Promise.resolve(true);
  private readonly key: string;

  constructor(
    private readonly lab: Pick<LabState, 'id' | 'folder'>,
    readonly file: LabFile,
  ) {
    super();
    this.key = `desc-draft ${lab.folder}/${file.name}`;
    const unsaved = JSON.parse(localStorage.getItem(this.key) ?? 'null') as Pick<
      LabFile,
      'text' | 'version'
    > | null;
    this.saved = { text: file.text, version: unsaved?.version ?? file.version };
    this.text = unsaved?.text ?? file.text;
    if (unsaved) this.edit(unsaved.text);
  }

  /** With `keepOld`, the text that this replaces goes to the file's history. */
  edit(text: string, keepOld = false): void {
    [this.text, this.status] = [text, 'Saving…'];
    this.keepOld ||= keepOld;
    this.store();
    this.later(SAVE_AFTER_MS, () => void this.save());
    this.changed();
  }

  /** Takes a change from another editor, unless there is one of our own to save. */
  refresh({ text, version }: LabFile): void {
    if (this.text !== this.saved.text || version === this.saved.version) return;
    [this.text, this.saved] = [text, { text, version }];
    this.changed();
  }

  /** Resolves with whether the server has all of it. */
  save(): Promise<boolean> {
    return (this.saving = this.saving.then(() => this.send()));
  }

  async compile(): Promise<void> {
    const { text, file, lab } = this;
    if (file.half === undefined) return;
    const found = await requestJson<Diagnostic[]>(`api/labs/${lab.id}/compile/${file.half}`, {
      method: 'POST',
    }).catch(() => undefined);
    if (found === undefined || text !== this.text) return;
    this.diagnostics = found;
    if (this.status === 'Saved')
      this.status = found.some(({ severity }) => severity === 'error')
        ? 'Saved; it does not compile'
        : 'Saved; it compiles';
    this.changed();
  }

  private store(): void {
    if (this.text === this.saved.text) localStorage.removeItem(this.key);
    else
      localStorage.setItem(
        this.key,
        JSON.stringify({ text: this.text, version: this.saved.version }),
      );
  }

  private later(milliseconds: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }

  private async send(): Promise<boolean> {
    const { text, lab, file, saved, keepOld } = this;
    let replacedOther = false;
    try {
      if (text !== saved.text) {
        const query = { base: saved.version, ...(keepOld && { keep: '' }) };
        const answer = await requestJson<Saved>(
          `api/labs/${lab.id}/files/${file.name}`,
          { method: 'PUT', body: text },
          query,
        );
        [this.saved, this.keepOld, replacedOther] = [
          { text, version: answer.version },
          false,
          answer.replacedOther,
        ];
      }
      this.store();
      if (text !== this.text || this.status.startsWith('Saved')) return true;
      this.status = replacedOther
        ? 'Saved over a change from elsewhere, which is under History'
        : 'Saved';
      this.later(COMPILE_AFTER_MS, () => void this.compile());
      return true;
    } catch (error) {
      this.status = `Not saved yet, and kept in this browser. ${messageOf(error)}`;
      if (!(error instanceof Refused)) this.later(RETRY_MS, () => void this.save());
      return false;
    } finally {
      this.changed();
    }
  }
}
