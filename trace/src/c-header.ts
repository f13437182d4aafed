// SPDX-License-Identifier: BSD-2-Clause
// The schema as a C header, for QEMU and the Manager.
import {
  HEADER_BYTES,
  LAYOUTS,
  NOTICES,
  RUN_BIT,
  SOURCES,
  TRACE_VERSION,
  type Layout,
} from './schema.ts';

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, '_$&').replaceAll('-', '_').toLowerCase();
}

function enumOf(name: string, values: readonly string[]): string {
  const members = values.map(
    (value) => `\t${`trace_${name}_${snakeCase(value)}`.toUpperCase()},\n`,
  );
  return `enum trace_${name}_value {\n${members.join('')}};\n`;
}

function structOf({ type, fields }: Layout): string {
  const members = fields.map(
    ([name, { words }]) => `\tuint64_t ${snakeCase(name)}${words > 1 ? `[${words}]` : ''};\n`,
  );
  const code = `#define TRACE_CODE_${type} ${LAYOUTS.findIndex((each) => each.type === type)}\n`;
  return `${code}struct trace_${type} {\n${members.join('')}};\n`;
}

export function cHeader(): string {
  const choices = new Set(
    LAYOUTS.flatMap(({ fields }) => fields.flatMap(([, f]) => f.choices ?? [])),
  );
  const stamp = HEADER_BYTES.map((name) => `\tuint8_t ${name};\n`).join('');
  return [
    '/* SPDX-License-Identifier: BSD-2-Clause */\n' +
      '/* Generated from trace/src/schema.ts by `npm run generate`. */\n' +
      '#ifndef DESC_EVENTS_H\n#define DESC_EVENTS_H\n',
    `#define TRACE_VERSION ${TRACE_VERSION}\n`,
    `#define TRACE_RUN_BIT ${RUN_BIT}\n`,
    Object.entries(NOTICES)
      .map(([name, code]) => `#define TRACE_NOTICE_${name.toUpperCase()} ${code}\n`)
      .join(''),
    `struct trace_header {\n${stamp}\tuint32_t spare;\n\tuint64_t time;\n};\n`,
    enumOf('source', SOURCES),
    ...[...choices].map(({ name, values }) => enumOf(name, values)),
    ...LAYOUTS.map(structOf),
    '#endif\n',
  ].join('\n');
}
