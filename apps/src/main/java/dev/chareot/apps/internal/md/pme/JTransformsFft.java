package dev.chareot.apps.internal.md.pme;

import org.jtransforms.fft.FloatFFT_1D;

/** Transforms one column at a time through JTransforms, which needs no vector instructions. */
public final class JTransformsFft implements ColumnFft {
  private final FloatFFT_1D fft;
  private final int columns;
  private final float[] line;

  public JTransformsFft(int rows, int columns) {
    this.fft = new FloatFFT_1D(rows);
    this.columns = columns;
    this.line = new float[2 * rows];
  }

  @Override
  public int start() {
    return 0;
  }

  @Override
  public int stride() {
    return columns;
  }

  @Override
  public void apply(float[] real, float[] imaginary) {
    for (int column = 0; column < columns; column++) {
      for (int i = 0, at = column; i < line.length; i += 2, at += columns) {
        line[i] = real[at];
        line[i + 1] = imaginary[at];
      }
      fft.complexForward(line);
      for (int i = 0, at = column; i < line.length; i += 2, at += columns) {
        real[at] = line[i];
        imaginary[at] = line[i + 1];
      }
    }
  }
}
