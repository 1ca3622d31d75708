package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.NoCopy;

/** The entry methods of a block of the grid. */
interface Block {
  /** Takes the points that one neighbour has along the shared face, edge or corner. */
  void halo(int step, int neighbour, @NoCopy double[] face);
}
