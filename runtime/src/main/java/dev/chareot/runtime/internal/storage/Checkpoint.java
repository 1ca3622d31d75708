package dev.chareot.runtime.internal.storage;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.SavedItems;
import dev.chareot.runtime.internal.model.SavedRunSize;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.storage.version1.Version1Root;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The saved state of a run at one step, in memory or on the disk.
 *
 * @param name the checkpoint's name in messages
 * @param bytes the size of its shards
 */
public record Checkpoint(String name, CheckpointSummary summary, long bytes, Sections sections) {
  /** The sections of all the shards, each a series of serialized items. */
  public interface Sections {
    /**
     * Passes the sections to a reader one at a time, so that they need not all be in memory.
     *
     * @throws BadInputException if one cannot be read, or has been altered
     */
    void forEach(Consumer<byte[]> reader);
  }

  static Checkpoint inMemory(String name, CheckpointSummary summary, List<byte[]> sections) {
    return new Checkpoint(
        name,
        summary,
        sections.stream().mapToLong(section -> section.length).sum(),
        sections::forEach);
  }

  /** Returns the error which says that a run cannot restart from this checkpoint. */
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

  /**
   * Deserializes the shards.
   *
   * @throws BadInputException if they do not fit this program
   */
  public SavedItems readItems(PortableCodec codec) {
    SavedItems items = new SavedItems();
    try {
      sections.forEach(
          section -> codec.readAll(section, 0, Object.class).forEach(item -> add(item, items)));
      items.only(SavedRunSize.class);
    } catch (AbortException unreadable) {
      throw refusal(String.valueOf(unreadable.getMessage()));
    }
    return items;
  }

  private static void add(@Nullable Object item, SavedItems items) {
    if (item == null) {
      throw new UnreadableException("it holds another kind of value");
    }
    if (item instanceof Version1Root root) {
      root.addTo(items);
    } else {
      items.add(item);
    }
  }
}
