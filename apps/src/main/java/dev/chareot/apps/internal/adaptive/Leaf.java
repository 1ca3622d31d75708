package dev.chareot.apps.internal.adaptive;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.util.Optional;

/** The entry methods of a leaf of the mesh. */
@TypeTag("adaptive.leaf")
interface Leaf {
  /**
   * The upwind flux from one leaf into the next in a step.
   *
   * @param sender the start of the leaf on the left
   * @param proposesMerge whether that leaf wants to merge with its sibling, and waits for a reply
   */
  @TypeTag("adaptive.flow")
  record Flux(
      @MemberTag(1) double density,
      @MemberTag(2) int sender,
      @MemberTag(3) int level,
      @MemberTag(4) boolean proposesMerge) {}

  /** Receives a step's flux from the leaf on the left. */
  @MemberTag(1)
  void flux(int step, Flux flux);

  /** Receives the reply to a proposed merge: the sibling's cells, or nothing if it declines. */
  @MemberTag(2)
  void mergeReply(int step, Optional<MeshSegment> sibling);
}
