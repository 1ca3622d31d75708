'use strict';

/** The viewing angle. Views that share a camera rotate together. */
class Camera {
  static MOST_PITCH = 1.5;

  /** From this angle, no node of a small cube hides another. */
  yaw = 0.46;
  pitch = 0.22;
  views = [];

  turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = Math.max(-Camera.MOST_PITCH, Math.min(Camera.MOST_PITCH, this.pitch + pitch));
    this.views.forEach((view) => view.redraw());
  }
}

/** A picture of the machine on a canvas. It draws only when something has changed. */
class MachineView {
  static LAYOUTS = [
    ['solid', '3D'],
    ['slices', 'Slices'],
  ];
  static RADIANS_PER_PIXEL = 0.008;
  static CLICK_SLACK_PIXELS = 4;
  static ARROWS = { ArrowLeft: [-0.1, 0], ArrowRight: [0.1, 0], ArrowUp: [0, -0.1], ArrowDown: [0, 0.1] };

  /** @param onPick takes the processor that was clicked */
  constructor(host, geometry, camera, onPick = () => {}) {
    Object.assign(this, { geometry, camera, onPick });
    this.renderers = { solid: new Renderer3d(geometry), slices: new SliceRenderer(geometry) };
    this.canvas = element('canvas');
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute('aria-label', 'The machine. Drag or use the arrow keys to turn it.');
    this.tip = element('div.tip');
    this.tip.hidden = true;
    this.note = emptyNote('');
    host.append(this.canvas, this.tip, this.note);
    camera.views.push(this);
    this.listen();
    new ResizeObserver(() => this.redraw()).observe(host);
    Theme.onChange(() => this.redraw());
  }

  /** Shows a picture, which may be missing, with a ring round the selected processor. */
  show(picture, colourScale, layout, selected = -1) {
    this.note.hidden = Boolean(picture?.map);
    this.note.textContent = picture ? 'The machine is too large to draw.' : 'No phase has been measured.';
    const key = [colourScale.byLinks, colourScale.fullBytes, layout, selected].join();
    if (picture !== this.scene?.picture || key !== this.scene?.key) {
      const renderer = this.renderers[this.geometry.is3d ? layout : 'slices'];
      const steps = picture?.map && colourScale.steps(picture, this.geometry);
      this.scene = steps ? { picture, colourScale, renderer, steps, selected, key } : undefined;
      this.redraw();
    }
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  draw() {
    const { canvas, scene } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const context = canvas.getContext('2d');
    context.clearRect(0, 0, width, height);
    this.drawn = width > 0 && height > 0 ? scene : undefined;
    if (!this.drawn) {
      return;
    }
    context.font = `${11 * devicePixelRatio}px system-ui, "Liberation Sans", sans-serif`;
    scene.renderer.draw(context, scene, this.camera);
    if (scene.selected >= 0) {
      context.strokeStyle = Theme.colour('text');
      context.lineWidth = 2 * devicePixelRatio;
      context.stroke(scene.renderer.outline(scene, this.geometry.cellOf(scene.selected)));
    }
  }

  listen() {
    const { canvas } = this;
    canvas.addEventListener('pointerdown', (event) => {
      this.drag = { x: event.clientX, y: event.clientY, distance: 0 };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', (event) => (this.drag ? this.dragTo(event) : this.hover(event)));
    canvas.addEventListener('pointerup', (event) => {
      const at = this.drag?.distance <= MachineView.CLICK_SLACK_PIXELS ? this.cellAt(event) : -1;
      this.drag = null;
      if (at >= 0) {
        this.onPick(this.geometry.heaviestProcessor(this.drawn.picture, at));
      }
    });
    canvas.addEventListener('pointercancel', () => (this.drag = null));
    canvas.addEventListener('pointerleave', () => (this.tip.hidden = true));
    canvas.addEventListener('keydown', (event) => {
      if (this.turns() && Object.hasOwn(MachineView.ARROWS, event.key)) {
        event.preventDefault();
        this.camera.turn(...MachineView.ARROWS[event.key]);
      }
    });
  }

  turns() {
    return this.drawn?.renderer === this.renderers.solid;
  }

  dragTo({ clientX: x, clientY: y }) {
    const [dx, dy] = [x - this.drag.x, y - this.drag.y];
    this.drag = { x, y, distance: this.drag.distance + Math.hypot(dx, dy) };
    this.tip.hidden = true;
    if (this.turns()) {
      this.camera.turn(dx * MachineView.RADIANS_PER_PIXEL, dy * MachineView.RADIANS_PER_PIXEL);
    }
  }

  cellAt({ offsetX, offsetY }) {
    return this.drawn?.renderer.cellAt(offsetX * devicePixelRatio, offsetY * devicePixelRatio) ?? -1;
  }

  hover(event) {
    const at = this.cellAt(event);
    this.tip.hidden = at < 0;
    this.canvas.style.cursor = at >= 0 ? 'pointer' : this.turns() ? 'grab' : '';
    if (at < 0) {
      return;
    }
    const { picture, colourScale } = this.drawn;
    const load = picture.map.loads[this.geometry.heaviestProcessor(picture, at)];
    const figure = colourScale.byLinks
      ? `${Format.bytes(this.geometry.bytesOut(picture, at))} out`
      : `${Format.ratio(load / picture.meanLoad)}× the mean`;
    this.tip.textContent = `${this.geometry.describe(at)}: ${figure}`;
    this.tip.style.left = `${Math.min(event.offsetX + 12, this.canvas.clientWidth - this.tip.offsetWidth)}px`;
    this.tip.style.top = `${event.offsetY - 30}px`;
  }
}
