package dev.chareot.runtime.internal.replay;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ProgramSend;
import dev.chareot.runtime.internal.serialization.GraphDigest;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A running digest of what the program has sent, for each kind of send, so that a replay that
 * differs can be refused by name. Each is a sum: messages have no order, and the stages of futures
 * send in another order in a replay.
 */
public final class SendDigests {
  private static final Total NONE = new Total(0, 0);

  private final GraphDigest digest;
  private final Map<String, Total> totals = new HashMap<>();

  /** The count and the summed digest of the sends of one kind. */
  @TypeTag("chareot.send-digest")
  public record Total(@MemberTag(1) long count, @MemberTag(2) long digest) {
    Total plus(Total other) {
      return new Total(count + other.count, digest + other.digest);
    }
  }

  /** The kind and the digest of one send. */
  public record Sent(String kind, long digest) {}

  /**
   * The digests in a checkpoint or a bookmark.
   *
   * @param schemas the fields of the program's classes that went into them
   */
  @TypeTag("chareot.send-digests")
  public record Saved(
      @MemberTag(1) Map<String, Total> totals, @MemberTag(2) Map<String, String> schemas) {}

  SendDigests(SerializerRegistry types) {
    this.digest = new GraphDigest(types);
  }

  synchronized Sent digest(ProgramSend send) {
    return new Sent(send.kind(), digest.of(send.content()));
  }

  synchronized void add(Sent sent) {
    totals.merge(sent.kind(), new Total(1, sent.digest()), Total::plus);
  }

  synchronized Saved save(List<? extends ProgramSend> leftOut) {
    Map<String, Total> kept = new HashMap<>(totals);
    for (ProgramSend send : leftOut) {
      kept.merge(send.kind(), new Total(-1, -digest(send).digest()), Total::plus);
    }
    return new Saved(kept, new HashMap<>(digest.schemas()));
  }

  /**
   * Goes on from a bookmark. One of version 1 has no digests, so the totals stay those of the sends
   * before it was reached: a replay may be compared at that point.
   */
  synchronized void restore(@Nullable Saved saved) {
    if (saved != null) {
      totals.clear();
      totals.putAll(saved.totals());
    }
  }

  /** Describes how the replay's sends differ from those in a checkpoint, if they do. */
  synchronized Optional<String> differenceFrom(Saved before) {
    // A class that has been given other fields has another digest, so only counts can be compared.
    boolean upgraded =
        digest.schemas().entrySet().stream()
            .anyMatch(
                now ->
                    !before
                        .schemas()
                        .getOrDefault(now.getKey(), now.getValue())
                        .equals(now.getValue()));
    TreeSet<String> kinds = new TreeSet<>(totals.keySet());
    kinds.addAll(before.totals().keySet());
    String differences =
        kinds.stream()
            .flatMap(
                kind ->
                    difference(kind, before.totals().getOrDefault(kind, NONE), upgraded).stream())
            .collect(Collectors.joining("; "));
    return differences.isEmpty() ? Optional.empty() : Optional.of(differences);
  }

  private Optional<String> difference(String kind, Total before, boolean countsOnly) {
    Total now = totals.getOrDefault(kind, NONE);
    if (now.count() != before.count()) {
      return Optional.of("its %s number %d, not %d".formatted(kind, now.count(), before.count()));
    }
    return countsOnly || now.equals(before)
        ? Optional.empty()
        : Optional.of("its " + kind + " have other receivers or contents");
  }
}
