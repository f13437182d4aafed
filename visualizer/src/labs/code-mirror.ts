// SPDX-License-Identifier: BSD-2-Clause
// CodeMirror on a draft, with the compiler's messages in place. Tab leaves it, as any field.
import { cpp } from '@codemirror/lang-cpp';
import { HighlightStyle, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { Draft } from './draft.ts';

/** Calm, and none of the three actors' hues. */
const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: [tags.keyword, tags.processingInstruction], color: 'var(--keyword)' },
  { tag: [tags.string, tags.number], color: 'var(--literal)' },
]);

function mark(view: EditorView, { diagnostics }: Draft): void {
  const { doc } = view.state;
  const placed = diagnostics.map(({ line, column, severity, message }) => {
    const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    // GCC counts a tab as up to eight columns.
    const tabs = /^\t*/.exec(text)?.[0].length ?? 0;
    const start = Math.min(from + Math.max(column - 1 - 7 * tabs, 0), to);
    return {
      from: start,
      to: Math.max(view.state.wordAt(start)?.to ?? to, start),
      severity,
      message,
    };
  });
  view.dispatch(setDiagnostics(view.state, placed));
}

/** Returns what takes it out again. */
export function editIn(parent: HTMLElement, draft: Draft): () => void {
  const { name, editable } = draft.file;
  let shown = { text: draft.text, diagnostics: [] as Draft['diagnostics'] };
  let following = false;
  const view = new EditorView({
    parent,
    doc: draft.text,
    extensions: [
      basicSetup,
      lintGutter(),
      indentUnit.of('\t'),
      syntaxHighlighting(HIGHLIGHTS),
      name.endsWith('.md') ? EditorView.lineWrapping : cpp(),
      EditorState.readOnly.of(!editable),
      EditorView.contentAttributes.of({ 'aria-label': name, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || following) return;
        shown.text = state.doc.toString();
        draft.edit(shown.text);
      }),
    ],
  });
  const follow = (): void => {
    const old = shown;
    shown = { text: draft.text, diagnostics: draft.diagnostics };
    following = true;
    if (old.text !== draft.text)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: draft.text } });
    following = false;
    if (old.diagnostics !== draft.diagnostics) mark(view, draft);
  };
  follow();
  const stop = draft.subscribe(follow);
  return () => {
    stop();
    view.destroy();
  };
}
