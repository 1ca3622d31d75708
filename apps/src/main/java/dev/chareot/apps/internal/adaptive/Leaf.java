package dev.chareot.apps.internal.adaptive;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Optional;

/** The entry methods of a leaf of the mesh. */
@TypeTag("adaptive.leaf")
interface Leaf {
  /**
   * What crosses from one leaf into the next in a step.
   *
   * @param sender the start of the leaf on the left
   * @param invites whether that leaf would merge with its sibling, and waits for an answer
   */
  @TypeTag("adaptive.flow")
  record Flow(
      @MemberTag(1) double density,
      @MemberTag(2) int sender,
      @MemberTag(3) int level,
      @MemberTag(4) boolean invites) {}

  /** Takes a step's flow from the left. */
  @MemberTag(1)
  void flow(int step, Flow flow);

  /** Answers an invitation with the sibling's cells, or with none to decline. */
  @MemberTag(2)
  void answer(int step, Optional<Segment> sibling);
}
