// SPDX-License-Identifier: BSD-2-Clause
// Paints the timeline. The work goes by the pixels, and not by the events: where many spans share
// a pixel, a search skips to the next.
import type { Track } from '../../../trace/src/tracks.ts';
import { labelOf } from '../../../trace/src/views/actors.ts';
import { formatCount, formatDuration } from '../../../trace/src/views/format.ts';
import type { Tone } from '../../../trace/src/views/table.ts';
import { AXIS_HEIGHT, type Lane } from './lanes.ts';
import type { Viewport } from './viewport.ts';

/** The lanes' names. */
export const GUTTER = 124;
const TICK_SPACING = 130;

export type Palette = Record<
  Exclude<Tone, 'process'> | 'text' | 'muted' | 'line' | 'faint' | 'surface',
  string
>;

export interface Scene {
  viewport: Viewport;
  lanes: Lane[];
  cursor: number;
  matches: Track | undefined;
  filtering: boolean;
}

export class Painter {
  private readonly plot: number;
  private readonly fontSize: number;
  /** The event at each pixel's left edge. */
  private readonly seqs: number[];

  constructor(
    private readonly canvas: CanvasRenderingContext2D,
    private readonly colours: Palette,
    private readonly size: { width: number; height: number },
    private readonly scene: Scene,
  ) {
    this.fontSize = Math.min(0.7 * (scene.lanes[0]?.height ?? 0), 13);
    this.plot = Math.max(1, Math.floor(size.width - GUTTER));
    this.seqs = Array.from({ length: this.plot + 1 }, (_, pixel) =>
      scene.viewport.seqAt(pixel / this.plot),
    );
  }

  paint(): void {
    const { canvas, size, scene } = this;
    canvas.clearRect(0, 0, size.width, size.height);
    canvas.font = `500 ${this.fontSize}px Inter, sans-serif`;
    canvas.textBaseline = 'middle';
    for (const lane of scene.lanes) this.paintName(lane);
    if (scene.viewport.history.end === 0) return;
    canvas.translate(GUTTER, 0);
    this.paintAxis();
    for (const lane of scene.lanes)
      for (const [track, tone] of lane.tracks) this.paintTrack(lane, track, tone);
    this.paintMatches();
    this.paintCursor();
  }

  private get letterWidth(): number {
    return 0.56 * this.fontSize;
  }

  private xOf(seq: number): number {
    return Math.min(Math.max(this.scene.viewport.fractionOf(seq) * this.plot, 0), this.plot);
  }

  /** Calls back for each span in sight, or for each run of those too thin to tell apart. */
  private eachSpan(
    track: Track,
    least: number,
    take: (left: number, right: number, seq?: number) => void,
  ): void {
    const last = this.seqs[this.plot] ?? 0;
    let run: [number, number] | undefined;
    for (
      let index = track.indexAfter(this.seqs[0] ?? 0);
      (track.starts[index] ?? Infinity) <= last;
    ) {
      const start = track.starts[index] ?? 0;
      const [left, right] = [this.xOf(start), this.xOf(track.ends[index] ?? 0)];
      const thin = right - left < Math.max(least, 3);
      if (run && (!thin || left > run[1] + 0.5)) run = void take(...run);
      if (thin) run = [run?.[0] ?? left, Math.max(right, left + least)];
      else take(left, right, start);
      index = thin
        ? track.indexAfter(this.seqs[Math.floor(run?.[1] ?? 0)] ?? Infinity, index + 1)
        : index + 1;
    }
    if (run) take(...run);
  }

  private paintName({ top, height, group, name }: Lane): void {
    const { canvas, colours } = this;
    const middle = top + height / 2;
    canvas.fillStyle = colours.faint;
    canvas.fillRect(GUTTER, top, this.plot, height - 1);
    canvas.fillStyle = colours.text;
    canvas.textAlign = 'left';
    if (group) canvas.fillText(group, 10, middle, GUTTER - 20 - name.length * this.letterWidth);
    canvas.fillStyle = colours.muted;
    canvas.textAlign = 'right';
    canvas.fillText(name, GUTTER - 6, middle);
    canvas.textAlign = 'left';
  }

  private paintAxis(): void {
    const { canvas, colours, plot, scene } = this;
    const { start, span, scale } = scene.viewport;
    const rough = Math.max((span * TICK_SPACING) / plot, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const first = Math.max(Math.ceil(start / step), 0) * step;
    for (let tick = first; tick < start + span; tick += step) {
      const x = Math.round(((tick - start) / span) * plot);
      const time =
        tick === first ? `${formatCount(tick / 1e6)} ms` : `+${formatDuration(tick - first)}`;
      canvas.fillStyle = colours.line;
      canvas.fillRect(x, 2, 1, this.size.height);
      canvas.fillStyle = colours.muted;
      canvas.fillText(scale === 'events' ? formatCount(tick) : time, x + 4, AXIS_HEIGHT / 2);
    }
  }

  /** A process shares the U lane with enclaves, so it differs in more than hue: it is hollow. */
  private paintTrack({ top, height }: Lane, track: Track, tone: Tone): void {
    const { canvas, colours } = this;
    const { history } = this.scene.viewport;
    const hue = colours[tone === 'process' ? 'linux' : tone];
    this.eachSpan(track, tone === 'alarm' ? 4 : 1, (left, right, seq) => {
      const width = seq === undefined ? right - left : right - left - 1;
      const hollow = tone === 'process' && width > 2;
      canvas.fillStyle = hue;
      canvas.fillRect(left, top, width, height - 1);
      canvas.fillStyle = colours.surface;
      if (hollow) canvas.fillRect(left + 1, top + 1, width - 2, height - 3);
      const room = Math.floor((width - 5) / this.letterWidth);
      if (seq === undefined || seq < history.first || room < (tone === 'enclave' ? 2 : 4)) return;
      const label = labelOf(history.event(seq));
      const short =
        label.length > room
          ? label.replace(/^.*: |^Linux (?=process)/, '').replace('Enclave ', 'E')
          : label;
      if (hollow) canvas.fillStyle = hue;
      canvas.fillText(
        short.length > room ? `${short.slice(0, room - 1)}…` : short,
        left + 3,
        top + height / 2,
        width - 4,
      );
    });
  }

  /** Marks them on the axis. A filter also fades all that lies between them. */
  private paintMatches(): void {
    const { canvas, colours, size, scene } = this;
    if (scene.matches === undefined) return;
    let faded = 0;
    const fadeTo = (x: number): void => {
      canvas.globalAlpha = scene.filtering ? 0.78 : 0;
      canvas.fillStyle = colours.surface;
      if (x > faded) canvas.fillRect(faded, AXIS_HEIGHT + 1, x - faded, size.height);
      canvas.globalAlpha = 1;
    };
    this.eachSpan(scene.matches, 3, (left, right) => {
      fadeTo(left);
      faded = right;
      canvas.fillStyle = colours.text;
      canvas.fillRect(left, AXIS_HEIGHT - 3, right - left, 3);
    });
    fadeTo(this.plot);
  }

  private paintCursor(): void {
    const { canvas, scene } = this;
    const x = Math.round(scene.viewport.fractionOf(scene.cursor) * this.plot);
    if (x < 0 || x > this.plot) return;
    canvas.fillStyle = this.colours.text;
    canvas.fillRect(x - 1, AXIS_HEIGHT - 5, 2, this.size.height);
    canvas.fill(new Path2D(`M${x - 5} ${AXIS_HEIGHT - 6}h10l-5 7z`));
  }
}
