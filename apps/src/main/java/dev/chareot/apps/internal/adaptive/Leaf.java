package dev.chareot.apps.internal.adaptive;

import java.util.Optional;

/** The entry methods of a leaf of the mesh. */
interface Leaf {
  /**
   * What crosses from one leaf into the next in a step.
   *
   * @param sender the start of the leaf on the left
   * @param invites whether that leaf would merge with its sibling, and waits for an answer
   */
  record Flow(double density, int sender, int level, boolean invites) {}

  /** Takes a step's flow from the left. */
  void flow(int step, Flow flow);

  /** Answers an invitation with the sibling's cells, or with none to decline. */
  void answer(int step, Optional<Segment> sibling);
}
