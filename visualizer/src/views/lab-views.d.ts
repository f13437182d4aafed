// SPDX-License-Identifier: BSD-2-Clause
/** setup/bundle.mjs makes it. */
declare module 'lab-views' {
  const views: import('./lab-view.ts').LabView[];
  export default views;
}
