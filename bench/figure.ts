// SPDX-License-Identifier: BSD-2-Clause
// One measured figure, with its target if it has one.

export interface Figure {
  name: string;
  value: number;
  unit: string;
  most?: number;
  least?: number;
  note?: string;
}

export type Group = () => AsyncGenerator<Figure>;

export const misses = ({ value, most = Infinity, least = -Infinity }: Figure): boolean =>
  !(value <= most && value >= least);

const shown = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 });

export function lineOf(figure: Figure): string {
  const { name, value, unit, most, least, note } = figure;
  const target =
    most !== undefined
      ? `at most ${shown(most)}`
      : least !== undefined && `at least ${shown(least)}`;
  const remarks = [target && `${misses(figure) ? 'MISSED' : 'met'}: ${target}`, note].filter(
    Boolean,
  );
  return `  ${name.padEnd(48)}${shown(value).padStart(10)} ${unit.padEnd(13)}${remarks.join('; ')}`.trimEnd();
}

export const percentile = (values: number[], percent: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;

export const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const percent = (ratio: number): number => 100 * (ratio - 1);
