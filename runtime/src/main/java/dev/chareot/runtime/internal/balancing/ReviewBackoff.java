package dev.chareot.runtime.internal.balancing;

/** Spaces the reviews of a mapping: each that moves nothing doubles the wait for the next. */
final class ReviewBackoff {
  private static final int SHORTEST = 2;
  private static final int LONGEST = 16;

  private int phaseLengths = SHORTEST;

  void note(boolean moved) {
    phaseLengths = moved ? SHORTEST : Math.min(LONGEST, 2 * phaseLengths);
  }

  /** The length of the next phase, as a multiple of the steps that its loads need to settle. */
  int phaseLengths() {
    return phaseLengths;
  }
}
