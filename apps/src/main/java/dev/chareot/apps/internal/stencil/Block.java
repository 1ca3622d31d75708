package dev.chareot.apps.internal.stencil;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;

/** The entry methods of a block of the grid. */
@TypeTag("stencil.block")
interface Block {
  /** Receives the halo from one neighbour: its points along the shared face, edge or corner. */
  @MemberTag(1)
  void halo(int step, int neighbour, @NoCopy double[] face);
}
