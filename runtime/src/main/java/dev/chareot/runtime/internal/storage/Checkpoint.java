package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.storage.version1.Version1Root;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that has been found whole, and who is to read what of it.
 *
 * @param path as the leader would have it, or null if it is in memory
 * @param readings the sections that each worker reads from its JVM's store
 * @param isSpread whether it may depend on single JVMs, since not all have all of it in a folder
 */
public record Checkpoint(
    @Nullable Path path,
    CheckpointLabel label,
    CheckpointSummary summary,
    List<List<SectionCopy>> readings,
    boolean isSpread) {
  /** Returns the error which says that a run cannot restart from this checkpoint. */
  public BadInputException refusal(String cause) {
    return refusal(path == null ? "the checkpoint of step " + summary.step() : path, cause);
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

  /** The items of one section, of either version. */
  public static List<Object> itemsOf(byte[] section, PortableCodec codec) {
    List<Object> items = new ArrayList<>();
    for (Object item : codec.readAll(section, 0, Object.class)) {
      UnreadableException.unless(item != null, "it holds another kind of value");
      items.addAll(item instanceof Version1Root root ? root.items() : List.of(item));
    }
    return items;
  }
}
