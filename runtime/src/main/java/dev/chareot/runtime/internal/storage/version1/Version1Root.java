package dev.chareot.runtime.internal.storage.version1;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.SavedRunSize;
import java.util.List;

/** The first section of a checkpoint of format 1, which held what are now several items. */
@TypeTag("chareot.root-state")
public record Version1Root(
    @MemberTag(1) Object reductions,
    @MemberTag(2) Object quiescence,
    @MemberTag(3) int processors,
    @MemberTag(4) int lastStep,
    @MemberTag(5) Object totals) {
  public List<Object> items() {
    return List.of(reductions, quiescence, totals, new SavedRunSize(processors, lastStep));
  }
}
