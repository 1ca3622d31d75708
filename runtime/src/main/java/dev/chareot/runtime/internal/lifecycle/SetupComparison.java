package dev.chareot.runtime.internal.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.serialization.GraphDigest;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Compares the chares that a follower's setup has made for it with those that the leader's made for
 * the same places. The follower starts its own, which keep their transient fields and need not
 * cross the network. If one differs, say by a random number, the leader's is sent after all. The
 * leader holds those only softly, since they may not fit its heap. The program's thread owns this.
 */
final class SetupComparison {
  private final GraphDigest digest;
  private final List<Resident> own = new ArrayList<>();
  private final LongStream.Builder ownWhenMade = LongStream.builder();
  private final Map<Integer, List<Foreign>> foreign = new HashMap<>();

  /** The leader's record of another JVM's chare, with its digest when it was made. */
  private record Foreign(
      ChareAddress address, long digest, SoftReference<Resident> chare, PrebuiltChares source) {}

  SetupComparison(SerializerRegistry types) {
    this.digest = new GraphDigest(types);
  }

  void addOwn(Resident chare) {
    own.add(chare);
    ownWhenMade.add(digestWhenMade(chare));
  }

  void addForeign(int jvm, Resident chare, PrebuiltChares source) {
    foreign
        .computeIfAbsent(jvm, first -> new ArrayList<>())
        .add(
            new Foreign(
                chare.address(), digestWhenMade(chare), new SoftReference<>(chare), source));
  }

  /**
   * Returns the sorted digests of a follower's own chares, as they were made and as they are now.
   * It works once.
   */
  long[] takeDigests() {
    long[] sorted =
        LongStream.concat(ownWhenMade.build(), own.stream().mapToLong(this::digestOf))
            .sorted()
            .toArray();
    own.clear();
    return sorted;
  }

  /**
   * Returns the name of a chare that differs from a follower's and cannot be sent, if there is one.
   */
  Optional<String> reconcile(int jvm, long[] theirs) {
    for (Foreign each : requireNonNullElse(foreign.remove(jvm), List.<Foreign>of())) {
      Resident chare = each.chare().get();
      // The program may have changed the chare since it made it.
      if (Arrays.binarySearch(theirs, chare == null ? each.digest() : digestOf(chare)) < 0) {
        if (chare == null || digest.wasPartial()) {
          return Optional.of(
              "the chare "
                  + each.address()
                  + (chare == null ? ", which the leader has no room to keep and send," : ""));
        }
        each.source().override(chare);
      }
    }
    return Optional.empty();
  }

  private long digestOf(Resident chare) {
    return digest.of(List.of(chare.address(), chare.chare()));
  }

  /** It is inverted, so that it matches only another that was taken at the same point. */
  private long digestWhenMade(Resident chare) {
    return ~digestOf(chare);
  }
}
