package dev.chareot.apps.internal.md.pme;

import java.util.Arrays;

/** A complex matrix whose columns can be Fourier transformed. One thread owns it. */
final class ComplexMatrix {
  final float[] real;
  final float[] imaginary;
  final int stride;
  private final ColumnFft transform;
  private final int rows;
  private final int columns;

  ComplexMatrix(PmeKernel kernel, int rows, int columns) {
    this.transform = kernel.transforms().create(rows, columns);
    this.rows = rows;
    this.columns = columns;
    this.stride = transform.stride();
    this.real = new float[rows * stride + kernel.spreading().padding()];
    this.imaginary = new float[real.length];
  }

  void clear() {
    Arrays.fill(real, 0);
    Arrays.fill(imaginary, 0);
  }

  void forward() {
    transform.apply(real, imaginary);
  }

  void backward() {
    transform.apply(imaginary, real);
  }

  /**
   * Separates the transforms of two real matrices that were transformed together, as the real and
   * the imaginary part. Each result holds the lower half of the frequencies, transposed.
   */
  void splitInto(ComplexMatrix first, ComplexMatrix second) {
    for (int row = 0; row < first.columns; row++) {
      int from = row * stride;
      int mirror = (rows - row) % rows * stride;
      for (int column = 0, to = row; column < columns; column++, to += first.stride) {
        float re = 0.5f * real[from + column];
        float im = 0.5f * imaginary[from + column];
        float mirrorRe = 0.5f * real[mirror + column];
        float mirrorIm = 0.5f * imaginary[mirror + column];
        first.real[to] = re + mirrorRe;
        first.imaginary[to] = im - mirrorIm;
        second.real[to] = im + mirrorIm;
        second.imaginary[to] = mirrorRe - re;
      }
    }
  }

  /** Undoes {@link #splitInto}. */
  void joinFrom(ComplexMatrix first, ComplexMatrix second) {
    for (int row = 0; row < first.columns; row++) {
      int to = row * stride;
      int mirror = (rows - row) % rows * stride;
      for (int column = 0, from = row; column < columns; column++, from += first.stride) {
        float firstRe = first.real[from];
        float firstIm = first.imaginary[from];
        float secondRe = second.real[from];
        float secondIm = second.imaginary[from];
        real[to + column] = firstRe - secondIm;
        imaginary[to + column] = secondRe + firstIm;
        real[mirror + column] = firstRe + secondIm;
        imaginary[mirror + column] = secondRe - firstIm;
      }
    }
  }

  /** Copies a row into the values of a {@link TransposeBlock}, as its row {@code number}. */
  void save(int row, float[] values, int number) {
    System.arraycopy(real, row * stride, values, 2 * number * columns, columns);
    System.arraycopy(imaginary, row * stride, values, (2 * number + 1) * columns, columns);
  }

  void load(int row, float[] values, int number) {
    System.arraycopy(values, 2 * number * columns, real, row * stride, columns);
    System.arraycopy(values, (2 * number + 1) * columns, imaginary, row * stride, columns);
  }
}
