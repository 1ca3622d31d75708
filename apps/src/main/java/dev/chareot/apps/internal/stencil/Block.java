package dev.chareot.apps.internal.stencil;

/** The entry methods of a block of the grid. */
interface Block {
  /** Takes the points that one neighbour has along the shared face, edge or corner. */
  void halo(int step, int neighbour, double[] face);
}
