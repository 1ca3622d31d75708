package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.Shape;

/** The constants that every block of a run shares. */
record StencilPlan(Shape chares, StencilKernel kernel, int steps, boolean hotspot) {
  /** How many times a chare repeats its relaxation in a step. */
  int sweeps(int chare, int step) {
    return hotspot ? 1 + MovingHotspot.extraSweeps(chares, chare, step) : 1;
  }
}
