package dev.chareot.runtime.internal.checkpoint;

import dev.chareot.runtime.BadInputException;
import java.util.List;

/**
 * A run at one step.
 *
 * @param name what messages call it
 * @param sections the root's state, and then the chares, a number of them in each
 */
public record Checkpoint(String name, Summary summary, List<byte[]> sections) {
  /** The complaint that a run cannot go on from it. */
  public BadInputException refusal(String cause) {
    return refusal(name, cause);
  }

  static BadInputException refusal(Object name, String cause) {
    return new BadInputException("cannot restart from " + name + ": " + cause);
  }

  /** Refuses a program that has not set up what the checkpoint's chares refer to. */
  public void requireSetup(String outline) {
    if (!outline.equals(summary.setup())) {
      throw refusal("its program had made " + summary.setup() + ", but this one makes " + outline);
    }
  }

  long bytes() {
    return sections.stream().mapToLong(section -> section.length).sum();
  }
}
