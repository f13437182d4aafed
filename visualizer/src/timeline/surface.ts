// SPDX-License-Identifier: BSD-2-Clause
// The timeline's canvas: when it is painted, and what the mouse and the keys do to it.
import type { Player } from '../machine/player.ts';
import { GUTTER, Painter, type Palette } from './draw.ts';
import { lanesOf } from './lanes.ts';
import { Viewport, type Scale } from './viewport.ts';

/** A press that moves further than this is a drag, and no click. */
const CLICK_PIXELS = 4;

/** A canvas knows no CSS variables, so each is read through the element's own colour. */
function paletteOf(element: HTMLElement): Palette {
  const names = [
    'enclave',
    'manager',
    'linux',
    'alarm',
    'text',
    'muted',
    'line',
    'faint',
    'surface',
  ];
  const colours = names.map((name) => {
    element.style.color = `var(--${name})`;
    return [name, getComputedStyle(element).color];
  });
  return Object.fromEntries(colours) as Palette;
}

export class Surface {
  private viewport: Viewport;
  private seen = { cursor: undefined as number | undefined, closeUps: 0 };
  private palette: { for: string; colours: Palette } | undefined;
  private frame = 0;
  private readonly closing = new AbortController();

  /** `holder` scrolls when the lanes do not fit in it. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly holder: HTMLElement,
    private readonly player: Player,
  ) {
    const { signal } = this.closing;
    const observer = new ResizeObserver(this.paintSoon);
    this.viewport = new Viewport(player.run.history);
    observer.observe(holder);
    signal.addEventListener('abort', () => observer.disconnect());
    signal.addEventListener('abort', player.subscribe(this.paintSoon));
    holder.addEventListener('wheel', (event) => this.turnWheel(event), { signal, passive: false });
    holder.addEventListener('keydown', (event) => this.pressKey(event), { signal });
    canvas.addEventListener('pointerdown', (event) => this.press(event), { signal });
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', this.paintSoon, {
      signal,
    });
    addEventListener('themechange', this.paintSoon, { signal });
  }

  dispose(): void {
    this.closing.abort();
    cancelAnimationFrame(this.frame);
  }

  setScale(scale: Scale): void {
    this.viewport.setScale(scale);
    this.paintSoon();
  }

  zoom(factor: number): void {
    const cursor = this.viewport.fractionOf(this.player.seq);
    if (factor === Infinity) this.viewport.fit();
    else this.viewport.zoom(factor, cursor >= 0 && cursor <= 1 ? cursor : 0.5);
    this.paintSoon();
  }

  private get plot(): number {
    return this.holder.clientWidth - GUTTER;
  }

  private fractionAt({ clientX }: MouseEvent): number {
    return Math.max(0, clientX - this.canvas.getBoundingClientRect().left - GUTTER) / this.plot;
  }

  private pan(fraction: number): void {
    this.viewport.pan(fraction);
    this.paintSoon();
  }

  /** The plain wheel scrolls the lanes, if there are more than fit. */
  private turnWheel(event: WheelEvent): void {
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (!sideways && !event.ctrlKey && this.holder.scrollHeight > this.holder.clientHeight) return;
    event.preventDefault();
    if (sideways) return this.pan((event.deltaX || event.deltaY) / this.plot);
    this.viewport.zoom(Math.exp(event.deltaY / 400), this.fractionAt(event));
    this.paintSoon();
  }

  private pressKey(event: KeyboardEvent): void {
    const { player } = this;
    const by = event.shiftKey ? 'transition' : 'event';
    const action = {
      w: () => this.zoom(0.6),
      s: () => this.zoom(1 / 0.6),
      a: () => this.pan(-0.15),
      d: () => this.pan(0.15),
      f: () => this.zoom(Infinity),
      ArrowLeft: () => void player.step(-1, by),
      ArrowRight: () => void player.step(1, by),
      Home: () => player.seek(0),
      End: () => player.seek(undefined),
    }[event.key];
    if (action === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  private press(down: PointerEvent): void {
    const released = new AbortController();
    let [x, dragged] = [down.clientX, false];
    const listen = (
      type: 'pointermove' | 'pointerup' | 'lostpointercapture',
      listener: (event: PointerEvent) => void,
    ): void => this.canvas.addEventListener(type, listener, { signal: released.signal });
    this.canvas.setPointerCapture(down.pointerId);
    listen('pointermove', ({ clientX }) => {
      dragged ||= Math.abs(clientX - down.clientX) > CLICK_PIXELS;
      if (!dragged) return;
      this.pan((x - clientX) / this.plot);
      x = clientX;
    });
    listen(
      'pointerup',
      (up) => !dragged && this.player.seek(this.viewport.seqAt(this.fractionAt(up))),
    );
    listen('lostpointercapture', () => released.abort());
  }

  private readonly paintSoon = (): void => {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.keepUp();
      this.paint();
    });
  };

  /** The view moves when the cursor does, and otherwise stays where it was put. */
  private keepUp(): void {
    const { run, cursor, closeUps, seq } = this.player;
    const isNew = run.history !== this.viewport.history;
    if (isNew) {
      const { scale } = this.viewport;
      this.viewport = new Viewport(run.history);
      if (scale !== 'events') this.viewport.setScale(scale);
    }
    const { viewport, seen } = this;
    if (isNew || cursor !== seen.cursor) viewport.following = cursor === undefined;
    if (closeUps !== seen.closeUps) viewport.lookClosely(seq);
    if (cursor !== undefined && (isNew || cursor !== seen.cursor)) viewport.reveal(seq);
    if (viewport.following) viewport.follow(this.player.focus);
    this.seen = { cursor: cursor !== undefined && cursor > seq ? -1 : cursor, closeUps };
  }

  private paint(): void {
    const { canvas, holder, viewport, player } = this;
    const lanes = lanesOf(
      player.run.tracks.catchUp(),
      viewport.seqAt(0),
      viewport.seqAt(1) + 1,
      holder.clientHeight,
    );
    const size = {
      width: holder.clientWidth,
      height: Math.max(holder.clientHeight, ...lanes.map(({ top, height }) => top + height)),
    };
    const [width, height] = [
      Math.round(size.width * devicePixelRatio),
      Math.round(size.height * devicePixelRatio),
    ];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    canvas.style.height = `${size.height}px`;
    // For tests, and for whoever wonders what is in sight.
    canvas.dataset.shows = `${viewport.seqAt(0)}-${viewport.seqAt(1)}`;

    const theme = getComputedStyle(holder).backgroundColor;
    if (this.palette?.for !== theme) this.palette = { for: theme, colours: paletteOf(canvas) };
    const context = canvas.getContext('2d');
    if (context === null) return;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const scene = {
      viewport,
      lanes,
      cursor: player.focus,
      matches: player.matches?.track,
      filtering: player.filter !== undefined,
    };
    new Painter(context, this.palette.colours, size, scene).paint();
  }
}
