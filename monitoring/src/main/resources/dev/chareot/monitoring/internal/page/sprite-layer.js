'use strict';

/**
 * A pixel buffer into which ball sprites are copied, from near to far. A canvas call for each of
 * 32,768 balls would make rotation too slow. The buffer also records each pixel's owner, for picking.
 */
class SpriteLayer {
  static MOST_BALLS_KEPT = 256;
  static OPAQUE = 255;

  balls = new Map();

  constructor(width, height) {
    Object.assign(this, { width, height });
    this.canvas = Object.assign(document.createElement('canvas'), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.owners = new Int32Array(width * height);
  }

  /** @param smooth whether its edge blends with what is behind, which takes longer */
  ball(radius, rgb, smooth) {
    const key = [radius, rgb, smooth].join();
    if (!this.balls.has(key)) {
      if (this.balls.size === SpriteLayer.MOST_BALLS_KEPT) {
        this.balls.clear();
      }
      this.balls.set(key, this.newBall(radius, rgb, smooth));
    }
    return this.balls.get(key);
  }

  /** The pixels of a ball that is lit from the upper left, and their offsets from its centre. */
  newBall(radius, rgb, smooth) {
    const reach = Math.ceil(radius);
    const offsets = [];
    const bytes = [];
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const cover = Math.min(1, radius + 0.5 - Math.hypot(dx, dy));
        const shade = Math.hypot(dx / radius + 0.35, dy / radius + 0.35);
        const light = 1.06 - 0.16 * Math.min(2, shade * shade);
        if (cover > (smooth ? 0 : 0.5)) {
          offsets.push(dy * this.width + dx);
          bytes.push(...rgb.map((part) => part * light), SpriteLayer.OPAQUE * (smooth ? cover : 1));
        }
      }
    }
    const colours = Uint8ClampedArray.from(bytes);
    return { smooth, offsets: Int32Array.from(offsets), colours, pixels: new Int32Array(colours.buffer) };
  }

  clear() {
    this.pixels.fill(0);
  }

  /** Draws a ball behind those drawn so far. It must lie within the layer. */
  putBehind(ball, x, y, owner) {
    const { pixels, owners } = this;
    const { offsets, smooth } = ball;
    const centre = y * this.width + x;
    for (let i = 0; i < offsets.length; i++) {
      const pixel = centre + offsets[i];
      if (pixels[pixel] === 0) {
        pixels[pixel] = ball.pixels[i];
        owners[pixel] = owner;
      } else if (smooth) {
        this.blendBehind(4 * pixel, ball.colours, 4 * i);
      }
    }
  }

  blendBehind(to, colours, from) {
    const { data } = this.image;
    const showing = (colours[from + 3] * (SpriteLayer.OPAQUE - data[to + 3])) / SpriteLayer.OPAQUE;
    if (showing > 0) {
      const alpha = data[to + 3] + showing;
      for (let part = 0; part < 3; part++) {
        data[to + part] += ((colours[from + part] - data[to + part]) * showing) / alpha;
      }
      data[to + 3] = alpha;
    }
  }

  drawOn(context) {
    this.canvas.getContext('2d').putImageData(this.image, 0, 0);
    context.drawImage(this.canvas, 0, 0);
  }

  /** The owner of the ball at a pixel, or -1. */
  ownerAt(x, y) {
    const pixel = y * this.width + x;
    return this.pixels[pixel] ? this.owners[pixel] : -1;
  }
}
