package dev.chareot.apps.internal.md.pme;

import java.util.Arrays;

/** A complex matrix whose columns can be Fourier transformed. One thread owns it. */
final class ComplexMatrix {
  /** What {@link #splitInto} multiplies by, which saves it a halving of every value. */
  static final double SPLIT_GAIN = 2;

  final float[] real;
  final float[] imaginary;
  final int stride;
  private final int start;
  private final ColumnFft transform;
  private final int rows;
  private final int columns;

  ComplexMatrix(PmeKernel kernel, int rows, int columns) {
    this.transform = kernel.transforms().create(rows, columns);
    this.rows = rows;
    this.columns = columns;
    this.start = transform.start();
    this.stride = transform.stride();
    this.real = new float[rowStart(rows) + kernel.spreading().padding()];
    this.imaginary = new float[real.length];
  }

  /** The index of a row's first value. */
  int rowStart(int row) {
    return start + row * stride;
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
   * the imaginary part. Each result holds the lower half of the frequencies, transposed and
   * multiplied by {@link #SPLIT_GAIN}.
   */
  void splitInto(ComplexMatrix first, ComplexMatrix second) {
    for (int row = 0; row < first.columns; row++) {
      int from = rowStart(row);
      int mirror = rowStart((rows - row) % rows);
      int to = first.start + row;
      first.setColumn(to, real, from, mirror, first.real, second.imaginary, -1);
      first.setColumn(to, imaginary, from, mirror, second.real, first.imaginary, 1);
    }
  }

  /** Writes the sums and the signed differences of two rows as columns. */
  private void setColumn(
      int top, float[] source, int row, int mirror, float[] sums, float[] differences, float sign) {
    for (int i = 0, to = top; i < rows; i++, to += stride) {
      float value = source[row + i];
      float mirrored = source[mirror + i];
      sums[to] = value + mirrored;
      differences[to] = sign * (value - mirrored);
    }
  }

  /** Undoes {@link #splitInto}, but not its gain. */
  void joinFrom(ComplexMatrix first, ComplexMatrix second) {
    for (int row = 0; row < first.columns; row++) {
      int to = rowStart(row);
      int mirror = rowStart((rows - row) % rows);
      int from = first.start + row;
      first.setRows(from, first.real, second.imaginary, real, mirror, to);
      first.setRows(from, second.real, first.imaginary, imaginary, to, mirror);
    }
  }

  /** Writes the sums and the differences of two columns as rows. */
  private void setRows(
      int top, float[] left, float[] right, float[] target, int sums, int differences) {
    for (int i = 0, from = top; i < rows; i++, from += stride) {
      float one = left[from];
      float other = right[from];
      target[sums + i] = one + other;
      target[differences + i] = one - other;
    }
  }

  /** Copies a row into the values of a {@link TransposeBlock}, as its row {@code number}. */
  void save(int row, float[] values, int number) {
    System.arraycopy(real, rowStart(row), values, 2 * number * columns, columns);
    System.arraycopy(imaginary, rowStart(row), values, (2 * number + 1) * columns, columns);
  }

  void load(int row, float[] values, int number) {
    System.arraycopy(values, 2 * number * columns, real, rowStart(row), columns);
    System.arraycopy(values, (2 * number + 1) * columns, imaginary, rowStart(row), columns);
  }
}
