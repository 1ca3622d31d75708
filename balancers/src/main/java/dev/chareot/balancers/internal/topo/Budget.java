package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.Effort;

/**
 * How much work a search does. It is counted in steps and never in time, so that a result depends
 * on the seed alone.
 *
 * @param starts how many careful bisections join the draft, of which the best goes on
 * @param tries how many times each of their cuts is tried
 * @param sweeps the length of the annealing of a new mapping
 */
record Budget(int starts, int tries, int sweeps) {
  /** A small graph gets more sweeps, since they are cheap: up to this many times the least. */
  private static final int MOST_EXTRA_SWEEPS = 3;

  private static final int SMALL_GRAPH = 4000;
  private static final int SWEEPS_PER_POLISH_SWEEP = 25;
  private static final int LEAST_POLISH_SWEEPS = 4;

  static Budget of(Effort effort, int chares) {
    int scale = Math.max(1, Math.min(MOST_EXTRA_SWEEPS, SMALL_GRAPH / chares));
    return switch (effort) {
      case FAST -> new Budget(0, 1, 30 * scale);
      case NORMAL -> new Budget(1, 4, 300 * scale);
      case BEST -> new Budget(6, 8, 6000 * scale);
    };
  }

  /** The length of the short annealing that tidies a mapping. */
  int polishSweeps() {
    return Math.max(LEAST_POLISH_SWEEPS, sweeps / SWEEPS_PER_POLISH_SWEEP);
  }
}
