package dev.chareot.apps.internal.md.vector;

/** A patch's positions when some lists were built: their bounding boxes, and the drift since. */
final class Landmark {
  /** For each cluster, the centre of its box and then the half sides. */
  static final int BOX_LENGTH = 6;

  final float[] boxes;
  final float[] wholeBox = new float[BOX_LENGTH];

  private final float[] positions;
  private int driftStep;
  private double drift;

  Landmark(float[] positions, int atoms, int step) {
    this.positions = positions;
    this.driftStep = step;
    this.boxes = new float[Lanes.clusters(atoms) * BOX_LENGTH];
    for (int first = 0; first < atoms; first += Lanes.WIDTH) {
      bound(first, Math.min(atoms, first + Lanes.WIDTH), boxes, first / Lanes.WIDTH * BOX_LENGTH);
    }
    bound(0, atoms, wholeBox, 0);
  }

  private void bound(int from, int to, float[] box, int at) {
    for (int axis = 0; axis < 3 && from < to; axis++) {
      float low = Float.MAX_VALUE;
      float high = -Float.MAX_VALUE;
      for (int slot = from; slot < to; slot++) {
        float position = positions[Lanes.placeOf(slot) + axis * Lanes.WIDTH];
        low = Math.min(low, position);
        high = Math.max(high, position);
      }
      box[at + axis] = (low + high) / 2;
      box[at + 3 + axis] = (high - low) / 2;
    }
  }

  /** The furthest that any atom has moved. The first compute to ask in a step works it out. */
  synchronized double driftAt(int step, float[] now) {
    if (driftStep != step) {
      float most = 0;
      for (int cluster = 0; cluster < now.length; cluster += Lanes.STRIDE) {
        for (int x = cluster; x < cluster + Lanes.WIDTH; x++) {
          float dx = now[x] - positions[x];
          float dy = now[x + Lanes.WIDTH] - positions[x + Lanes.WIDTH];
          float dz = now[x + 2 * Lanes.WIDTH] - positions[x + 2 * Lanes.WIDTH];
          float moved = dx * dx + dy * dy + dz * dz;
          if (moved > most) {
            most = moved;
          }
        }
      }
      driftStep = step;
      drift = Math.sqrt(most);
    }
    return drift;
  }
}
