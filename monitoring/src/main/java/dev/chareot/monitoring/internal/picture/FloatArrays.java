package dev.chareot.monitoring.internal.picture;

import java.util.function.IntToDoubleFunction;

/**
 * Builds float arrays for the page. A float is precise enough to draw, and takes half the text of a
 * double.
 */
final class FloatArrays {
  private FloatArrays() {}

  static float[] of(int count, IntToDoubleFunction value) {
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = (float) value.applyAsDouble(i);
    }
    return floats;
  }
}
