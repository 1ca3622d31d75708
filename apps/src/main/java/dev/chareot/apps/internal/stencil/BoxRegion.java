package dev.chareot.apps.internal.stencil;

/** A box inside a cube that is stored with x fastest. It is held as a list of rows along x. */
record BoxRegion(int[] rowStarts, int rowLength) {
  /** The box with this corner and size in a cube with the given side. */
  static BoxRegion of(int side, int[] corner, int[] size) {
    int[] starts = {corner[0]};
    int stride = side;
    for (int axis = 1; axis < size.length; axis++) {
      int[] layer = starts;
      starts = new int[layer.length * size[axis]];
      for (int row = 0; row < starts.length; row++) {
        starts[row] = layer[row % layer.length] + (corner[axis] + row / layer.length) * stride;
      }
      stride *= side;
    }
    return new BoxRegion(starts, size[0]);
  }

  /** A packed copy of the box's points. */
  double[] read(double[] cube) {
    double[] packed = new double[rowStarts.length * rowLength];
    for (int row = 0; row < rowStarts.length; row++) {
      copyRow(cube, rowStarts[row], packed, row * rowLength);
    }
    return packed;
  }

  /** Fills the box with packed points. */
  void write(double[] packed, double[] cube) {
    for (int row = 0; row < rowStarts.length; row++) {
      copyRow(packed, row * rowLength, cube, rowStarts[row]);
    }
  }

  private void copyRow(double[] source, int from, double[] target, int to) {
    // A face across x has rows of one point, for which a bulk copy is mostly overhead.
    if (rowLength == 1) {
      target[to] = source[from];
    } else {
      System.arraycopy(source, from, target, to, rowLength);
    }
  }
}
