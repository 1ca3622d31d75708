package dev.chareot.runtime.internal.readonly;

import dev.chareot.runtime.Job;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.serialization.GraphDigest;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A run's read-only values, in the order that the program made them. Each JVM has its own copies,
 * and a restart makes them anew. So a run that may do either keeps their digests, to find one that
 * differs or has been changed.
 */
public final class ReadOnlyRegistry {
  private final boolean findable;
  private final boolean watched;
  private final GraphDigest digest;
  private final List<ReadOnlyValue<?>> kept = new ArrayList<>();
  private final List<String> origins = new ArrayList<>();
  private final List<Long> digests = new ArrayList<>();
  private int count;

  /**
   * Creates an empty registry.
   *
   * @param findable whether another JVM or a checkpoint may name a value, which must then be kept
   *     for the whole run
   * @param watched whether to keep digests of the values
   */
  public ReadOnlyRegistry(boolean findable, boolean watched, SerializerRegistry types) {
    this.findable = findable;
    this.watched = watched;
    this.digest = new GraphDigest(types);
  }

  public synchronized <T> ReadOnlyValue<T> add(T value) {
    ReadOnlyValue<T> added = new ReadOnlyValue<>(count++, value);
    if (findable) {
      kept.add(added);
    }
    if (watched) {
      origins.add(origin());
    }
    return added;
  }

  /**
   * Returns the place in the source where the program called {@code readOnly}, or nothing if the
   * value came from another JVM.
   */
  private static String origin() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .dropWhile(frame -> !Job.class.isAssignableFrom(frame.getDeclaringClass()))
                    .skip(1)
                    .findFirst())
        .map(frame -> ", made at " + frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("");
  }

  public synchronized ReadOnlyValue<?> numbered(int number) {
    return kept.get(number);
  }

  public synchronized int count() {
    return count;
  }

  /**
   * Takes the digests of the values that are new. It waits for the program's next send, because the
   * program may fill a value in until then.
   */
  public void seal() {
    if (watched) {
      synchronized (this) {
        while (digests.size() < count) {
          digests.add(digest.of(kept.get(digests.size()).comparedPart()));
        }
      }
    }
  }

  public synchronized List<Long> digests() {
    return List.copyOf(digests);
  }

  /** Names the first value that has another digest elsewhere, if there is one. */
  public synchronized Optional<String> firstThatDiffersFrom(List<Long> others) {
    return IntStream.range(0, Math.min(digests.size(), others.size()))
        .filter(number -> !digests.get(number).equals(others.get(number)))
        .mapToObj(this::describe)
        .findFirst();
  }

  /** Fails the run if a value is not as it was sealed. No chare may be running. */
  public synchronized void requireUnchanged() {
    for (int number = 0; number < digests.size(); number++) {
      if (digest.of(kept.get(number).comparedPart()) != digests.get(number)) {
        throw new AbortException(
            describe(number)
                + " has been changed, and neither another JVM nor a restart would see that. Keep"
                + " what changes in a chare; for a cache, use a transient field or @JvmLocal");
      }
    }
  }

  private String describe(int number) {
    Object value = kept.get(number).get();
    String type =
        value == null
            ? "null"
            : value.getClass().isHidden() ? "a lambda" : "a " + value.getClass().getTypeName();
    return "read-only value %d (%s%s)".formatted(number + 1, type, origins.get(number));
  }
}
