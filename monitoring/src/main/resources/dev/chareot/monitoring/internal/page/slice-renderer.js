'use strict';

/** Draws the machine as its x-y planes, side by side, with y upwards. */
class SliceRenderer {
  static LARGEST_CELL_PIXELS = 110;
  static GAP_PIXELS = 10;
  static LABEL_PIXELS = 16;
  static MOST_LABELLED = 64;

  constructor(geometry) {
    this.geometry = geometry;
    [this.columns, this.rows] = geometry.sizes;
    this.planes = Math.ceil(geometry.cells / (this.columns * this.rows));
  }

  draw(context, scene) {
    this.arrange(context.canvas);
    const styles = scene.colourScale.ramp.styles();
    // Changing the fill costs more than filling, so go colour by colour.
    styles.forEach((style, step) => {
      context.fillStyle = style;
      for (let at = scene.steps.indexOf(step); at >= 0; at = scene.steps.indexOf(step, at + 1)) {
        const [left, top] = this.corner(at);
        context.fillRect(left, top, this.filled, this.filled);
      }
    });
    context.fillStyle = Theme.colour('muted');
    context.textAlign = 'left';
    context.textBaseline = 'bottom';
    for (let plane = 0; plane < this.planes && this.label > 0; plane++) {
      const [left, top] = this.planeCorner(plane);
      context.fillText(this.planeName(plane), left, top - 2, this.pitch[0] - 4);
    }
  }

  planeName(plane) {
    const { geometry } = this;
    const first = plane * this.columns * this.rows;
    const place = geometry.sizes.slice(2).map((_, beyond) => geometry.coordinate(first, beyond + 2));
    return place.length === 1 ? `z = ${place}` : `…, ${place.join(', ')}`;
  }

  /** Picks the number of planes in a row that gives the largest cells. */
  arrange({ width, height }) {
    const roomy = this.planes <= SliceRenderer.MOST_LABELLED && height > 250 * devicePixelRatio;
    const gap = (roomy ? SliceRenderer.GAP_PIXELS : 2) * devicePixelRatio;
    this.label = roomy && this.planes > 1 ? SliceRenderer.LABEL_PIXELS * devicePixelRatio : 0;
    let best = -Infinity;
    for (let across = 1; across <= this.planes; across++) {
      const down = Math.ceil(this.planes / across);
      const side = Math.min((width / across - gap) / this.columns, (height / down - gap - this.label) / this.rows);
      if (side > best) {
        [best, this.across, this.down] = [side, across, down];
      }
    }
    this.side = Math.max(
      0.25,
      Math.min(Math.floor(best) || best, SliceRenderer.LARGEST_CELL_PIXELS * devicePixelRatio),
    );
    this.filled = this.side >= 6 ? this.side - Math.ceil(this.side / 24) : this.side;
    this.pitch = [this.columns * this.side + gap, this.rows * this.side + gap + this.label];
    this.left = Math.round((width - this.across * this.pitch[0] + gap) / 2);
    this.top = Math.round((height - this.down * this.pitch[1] + gap) / 2 + this.label);
  }

  planeCorner(plane) {
    return [
      this.left + (plane % this.across) * this.pitch[0],
      this.top + Math.floor(plane / this.across) * this.pitch[1],
    ];
  }

  /** Converts between the machine's rows and the screen's. A grid's rows run upwards, and others downwards. */
  flip(row) {
    return this.geometry.isGrid ? this.rows - 1 - row : row;
  }

  corner(at) {
    const [left, top] = this.planeCorner(Math.floor(at / (this.columns * this.rows)));
    const row = Math.floor(at / this.columns) % this.rows;
    return [left + (at % this.columns) * this.side, top + this.flip(row) * this.side];
  }

  /** The cell at a pixel, or -1. */
  cellAt(x, y) {
    const across = Math.floor((x - this.left) / this.pitch[0]);
    const plane = across + this.across * Math.floor((y - this.top) / this.pitch[1]);
    const [left, top] = this.planeCorner(plane);
    const column = Math.floor((x - left) / this.side);
    const row = Math.floor((y - top) / this.side);
    const at = (plane * this.rows + this.flip(row)) * this.columns + column;
    const inside = across >= 0 && across < this.across && plane >= 0 && column < this.columns && row < this.rows;
    return inside && at < this.geometry.cells ? at : -1;
  }

  outline(scene, at) {
    const path = new Path2D();
    const [left, top] = this.corner(at);
    path.rect(left - 1, top - 1, this.filled + 2, this.filled + 2);
    return path;
  }
}
