// SPDX-License-Identifier: BSD-2-Clause
// Draws groups of bars as SVG, with gnuplot.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export interface Bars {
  title: string;
  axis: string;
  series: string[];
  /** Each has a value for each series. */
  groups: [name: string, values: number[]][];
  /** Drawn across all of them. */
  levels?: [name: string, value: number][];
}

export function plot(file: string, { title, axis, series, groups, levels = [] }: Bars): void {
  const bars = series.map((name, at) => `$bars using ${at + 2}:xtic(1) title '${name}'`);
  const lines = levels.map(
    ([name, value], at) => `${value} with lines dashtype ${at + 2} lc 'black' title '${name}'`,
  );
  const script = [
    "set terminal svg size 820,360 background 'white' noenhanced",
    `set title '${title}'; set ylabel '${axis}'; set key outside right top; set grid ytics`,
    'set style data histograms; set style fill solid; set yrange [0:*]; set offsets 0, 0, 0.1, 0',
    ['$bars << END', ...groups.map(([name, values]) => `"${name}" ${values.join(' ')}`), 'END'],
    `plot ${[...bars, ...lines].join(', ')}`,
  ];
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, execFileSync('gnuplot', { input: script.flat().join('\n') }));
}
