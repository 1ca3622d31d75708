package dev.chareot.apps.internal.md.pme;

/** The forward Fourier transform of each column of a matrix. One thread owns it. */
public interface ColumnFft {
  /** The index at which the first row starts. */
  int start();

  /** The length of a row in memory: the number of columns, and any padding. */
  int stride();

  /** Transforms in place. Swapping the two arguments gives the inverse, without scaling. */
  void apply(float[] real, float[] imaginary);

  /** Creates an FFT for matrices of one size. */
  @FunctionalInterface
  interface Factory {
    ColumnFft create(int rows, int columns);
  }
}
