// SPDX-License-Identifier: BSD-2-Clause
// For the kit's own texts alone, as it passes HTML through.
import { marked } from 'marked';
import { useMemo } from 'react';

/** The page has one h1, and what scrolls sideways must take the focus. */
const htmlOf = (markdown: string): string =>
  marked
    .parse(markdown, { async: false })
    .replace(/<(\/?)h1>/g, '<$1h2>')
    .replaceAll('<pre>', '<pre tabindex="0">');

export function Markdown({ text }: { text: string }) {
  const html = useMemo(() => ({ __html: htmlOf(text) }), [text]);
  return <article dangerouslySetInnerHTML={html} />;
}
