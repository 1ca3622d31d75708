package dev.chareot.runtime.internal.restoration;

import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Counts the restored chares of some workers, for the root, which never sees them. */
public final class Census {
  private final Map<Integer, Long> steppersByStep = new TreeMap<>();
  private final Map<ChareCollection, Integer> groupMembers = new LinkedHashMap<>();
  private boolean groupsTakeSteps;

  void add(Resident chare) {
    if (chare.takesSteps()) {
      steppersByStep.merge(chare.step(), 1L, Long::sum);
    }
    if (!chare.collection().movable()) {
      groupMembers.merge(chare.collection(), 1, Integer::sum);
      groupsTakeSteps |= chare.takesSteps();
    }
  }

  Census plus(Census other) {
    other.steppersByStep.forEach((step, chares) -> steppersByStep.merge(step, chares, Long::sum));
    other.groupMembers.forEach(
        (group, members) -> groupMembers.merge(group, members, Integer::sum));
    groupsTakeSteps |= other.groupsTakeSteps;
    return this;
  }

  /** How many of the chares that take steps are at each step. */
  public Map<Integer, Long> steppersByStep() {
    return steppersByStep;
  }

  /** How many members a group has; 0 for any other collection. */
  public int membersOf(ChareCollection collection) {
    return groupMembers.getOrDefault(collection, 0);
  }

  public boolean groupsTakeSteps() {
    return groupsTakeSteps;
  }
}
