package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.Shape;

/** What every block of a run shares. */
record Plan(Shape chares, Kernel kernel, int steps, boolean hotspot) {
  /** How many times a chare does its sums in a step. */
  int sweeps(int chare, int step) {
    return hotspot ? 1 + Hotspot.extraSweeps(chares, chare, step) : 1;
  }
}
