package dev.chareot.machine.internal.topology;

/** One dimension of a grid. */
public record GridAxis(int size, Kind kind) {
  /** How the nodes along a dimension are joined. */
  public enum Kind {
    LINE,
    RING,
    ONE_WAY_RING
  }

  /** The steps from one place to another, negative if they go down. A tie goes up. */
  int steps(int from, int to) {
    if (kind == Kind.LINE) {
      return to - from;
    }
    int forward = to >= from ? to - from : to - from + size;
    return kind == Kind.ONE_WAY_RING || 2 * forward <= size ? forward : forward - size;
  }

  int diameter() {
    return kind == Kind.RING ? size / 2 : size - 1;
  }

  /** The mean distance over all ordered pairs of places, equal ones included. */
  double meanHops() {
    double sum = 0;
    for (int offset = 1; offset < size; offset++) {
      double pairs = kind == Kind.LINE ? 2 * (size - offset) : size;
      sum += pairs * Math.abs(steps(0, offset));
    }
    return sum / size / size;
  }

  /** The links that routes take from the lower half to the upper. A ring of two uses only one. */
  int linksAcross() {
    return kind == Kind.RING && size > 2 ? 2 : 1;
  }
}
