// SPDX-License-Identifier: BSD-2-Clause
// Light or dark. A projector often wants another than the lecturer's own.

const KEY = 'desc-theme';

export const THEMES = { 'light dark': 'System', light: 'Light', dark: 'Dark' };

export const chosenTheme = (): string => localStorage.getItem(KEY) ?? 'light dark';

export function setTheme(scheme: string): void {
  localStorage.setItem(KEY, scheme);
  document.documentElement.style.colorScheme = scheme;
  dispatchEvent(new Event('themechange'));
}
