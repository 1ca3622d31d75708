'use strict';

/** Draws the machine in three dimensions. */
class Renderer3d {
  /** Among more cells than this, lines could not be told apart. */
  static MOST_CELLS_WITH_LINES = 1000;
  static DEPTH_LEVELS = 1024;
  static AXES = ['x', 'y', 'z'];

  constructor(geometry) {
    this.geometry = geometry;
    this.hasLines = geometry.cells <= Renderer3d.MOST_CELLS_WITH_LINES;
    this.xs = new Float32Array(geometry.cells);
    this.ys = new Float32Array(geometry.cells);
    this.depths = new Uint16Array(geometry.cells);
    this.order = new Uint32Array(geometry.cells);
  }

  draw(context, scene, camera) {
    this.aim(context.canvas, camera);
    this.projectCells();
    this.drawAxes(context);
    if (this.hasLines && scene.colourScale.byLinks) {
      this.drawLinks(context, scene);
    } else if (this.hasLines) {
      this.drawMesh(context);
    }
    this.drawCells(context, scene);
  }

  /** Sets the screen's directions for x, y and z, at a scale that fits however it is turned. */
  aim({ width, height }, { yaw, pitch }) {
    const [x, y, z] = this.geometry.extent;
    const [across, up] = [Math.hypot(x, y), Math.hypot(x, y) * Math.abs(Math.sin(pitch)) + z * Math.cos(pitch)];
    this.scale = 0.92 * Math.min(width / across, height / up);
    this.centre = [width / 2, height / 2];
    this.diameter = Math.hypot(x, y, z);
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    this.right = [cos, -sin, 0];
    this.down = [-sin * Math.sin(pitch), -cos * Math.sin(pitch), -Math.cos(pitch)];
    this.near = [-sin * Math.cos(pitch), -cos * Math.cos(pitch), Math.sin(pitch)];
  }

  along(direction, x, y, z) {
    const extent = this.geometry.extent;
    return (
      direction[0] * (x - (extent[0] - 1) / 2) +
      direction[1] * (y - (extent[1] - 1) / 2) +
      direction[2] * (z - (extent[2] - 1) / 2)
    );
  }

  project(x, y, z) {
    return [this.right, this.down].map((way, i) => this.centre[i] + this.scale * this.along(way, x, y, z));
  }

  /** Places the cells, and puts them in order of depth with a counting sort. */
  projectCells() {
    const [x, y, z] = this.geometry.places;
    const { xs, ys, depths, order, right, down, near, scale } = this;
    const [left, top] = this.project(0, 0, 0);
    const levels = Renderer3d.DEPTH_LEVELS / this.diameter;
    const firstDepth = Renderer3d.DEPTH_LEVELS / 2 + levels * this.along(near, 0, 0, 0);
    const starts = new Uint32Array(Renderer3d.DEPTH_LEVELS + 1);
    for (let at = 0; at < order.length; at++) {
      xs[at] = left + scale * (right[0] * x[at] + right[1] * y[at]);
      ys[at] = top + scale * (down[0] * x[at] + down[1] * y[at] + down[2] * z[at]);
      depths[at] = firstDepth + levels * (near[0] * x[at] + near[1] * y[at] + near[2] * z[at]);
      starts[depths[at] + 1]++;
    }
    for (let level = 1; level < starts.length; level++) {
      starts[level] += starts[level - 1];
    }
    for (let at = 0; at < order.length; at++) {
      order[starts[depths[at]]++] = at;
    }
  }

  /** An arrow beside the machine for each axis: x and y below it, and z to its left. */
  drawAxes(context) {
    context.strokeStyle = Theme.colour('grey');
    context.fillStyle = Theme.colour('muted');
    context.lineWidth = devicePixelRatio;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    Renderer3d.AXES.forEach((name, axis) => {
      const outwards = axis === 2 ? this.right.map((part) => -part) : this.down;
      const point = (share) => this.project(...this.besideEdge(axis, outwards, share));
      const [tail, head] = [point(0.25), point(0.75)];
      const angle = Math.atan2(head[1] - tail[1], head[0] - tail[0]);
      const from = (turn, pixels) =>
        [Math.cos, Math.sin].map((f, i) => head[i] + f(angle + turn) * pixels * devicePixelRatio);
      context.stroke(new Path2D(`M${tail} L${head} M${from(2.7, 6)} L${head} L${from(-2.7, 6)}`));
      context.fillText(name, ...from(0, 8));
    });
  }

  /** A point some share of the way along an axis, just off the edge that is furthest outwards. */
  besideEdge(axis, outwards, share) {
    const gap = 0.35 + (7 * devicePixelRatio) / this.scale;
    return this.geometry.extent.map((size, other) => {
      if (other === axis) {
        return share * (size - 1);
      }
      return outwards[other] > 0 ? size - 1 + gap : -gap;
    });
  }

  drawMesh(context) {
    const { geometry } = this;
    context.strokeStyle = `${Theme.colour('grey')}70`;
    context.beginPath();
    for (let at = 0; at < geometry.cells; at++) {
      for (let axis = 0; axis < 3; axis++) {
        if (geometry.coordinate(at, axis) + 1 < geometry.sizes[axis]) {
          context.moveTo(this.xs[at], this.ys[at]);
          context.lineTo(this.xs[at + geometry.stride(axis)], this.ys[at + geometry.stride(axis)]);
        }
      }
    }
    context.stroke();
  }

  /** Draws each direction of a link as the half next to its sender, so a wrap-around link sticks out. */
  drawLinks(context, scene) {
    const styles = scene.colourScale.ramp.styles();
    const half = this.scale / 2;
    this.portsByStep(scene).forEach((ports, step) => {
      context.strokeStyle = styles[step];
      context.lineWidth = Math.max(devicePixelRatio, this.scale * (0.015 + (0.085 * step) / ColourRamp.STEPS));
      context.beginPath();
      for (const port of ports) {
        const at = Math.floor(port / this.geometry.ports);
        const axis = (port % this.geometry.ports) >> 1;
        const reach = port % 2 === 0 ? half : -half;
        context.moveTo(this.xs[at], this.ys[at]);
        context.lineTo(this.xs[at] + reach * this.right[axis], this.ys[at] + reach * this.down[axis]);
      }
      context.stroke();
    });
  }

  /** The ports of the first three dimensions that carry traffic, by their step on the ramp. */
  portsByStep({ picture, colourScale }) {
    const byStep = Array.from({ length: ColourRamp.STEPS }, () => []);
    picture.map.portBytes.forEach((bytes, port) => {
      if (bytes > 0 && port % this.geometry.ports < 2 * Renderer3d.AXES.length) {
        byStep[ColourRamp.stepOf(bytes / colourScale.fullBytes)].push(port);
      }
    });
    return byStep;
  }

  /** A heavier cell is drawn larger, so that it shows through the others and can be found without colour. */
  radius(scene, step) {
    const level = step / (ColourRamp.STEPS - 1);
    let share = 0.08 + 0.42 * level * level;
    if (this.hasLines) {
      share = scene.colourScale.byLinks ? 0.06 + 0.03 * level : 0.08 + 0.19 * level;
    }
    return Math.max(0.75, Math.round(4 * this.scale * share) / 4);
  }

  drawCells(context, scene) {
    const { width, height } = context.canvas;
    if (this.sprites?.width !== width || this.sprites?.height !== height) {
      this.sprites = new SpriteLayer(width, height);
    }
    const { sprites, order, xs, ys } = this;
    const balls = scene.colourScale.ramp
      .table()
      .map((rgb, step) => sprites.ball(this.radius(scene, step), rgb, this.hasLines));
    sprites.clear();
    for (let i = order.length - 1; i >= 0; i--) {
      const at = order[i];
      sprites.putBehind(balls[scene.steps[at]], Math.round(xs[at]), Math.round(ys[at]), at);
    }
    sprites.drawOn(context);
  }

  /** The cell at a pixel, or one just beside it, or -1. */
  cellAt(x, y) {
    const slack = Math.round(4 * devicePixelRatio);
    for (const [dx, dy] of [
      [0, 0],
      [slack, 0],
      [-slack, 0],
      [0, slack],
      [0, -slack],
    ]) {
      const owner = this.sprites.ownerAt(Math.round(x) + dx, Math.round(y) + dy);
      if (owner >= 0) {
        return owner;
      }
    }
    return -1;
  }

  outline(scene, at) {
    const path = new Path2D();
    const radius = this.radius(scene, scene.steps[at]) + 3 * devicePixelRatio;
    path.arc(Math.round(this.xs[at]) + 0.5, Math.round(this.ys[at]) + 0.5, radius, 0, 2 * Math.PI);
    return path;
  }
}
