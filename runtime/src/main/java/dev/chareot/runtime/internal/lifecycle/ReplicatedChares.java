package dev.chareot.runtime.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.scheduling.NewCollection;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.ResidentState;
import dev.chareot.runtime.internal.serialization.GraphDigest;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The chares that a following JVM's own setup has made for its workers. It starts these, and not
 * copies of the leader's, so they keep their transient fields and need not cross the network. If
 * one differs from the leader's, say by a random number, the leader's is sent after all.
 */
public final class ReplicatedChares {
  private final RunAttempt attempt;
  private final Roster roster;
  private final SerializerRegistry types;
  private final Map<ChareAddress, Chare> chares = new ConcurrentHashMap<>();

  /** The leader's own copies of each follower's chares, kept until they have been compared. */
  private final Map<Integer, List<Resident>> uncompared = new HashMap<>();

  private final Set<ChareAddress> differing = ConcurrentHashMap.newKeySet();

  /**
   * The leader's record of a chare.
   *
   * @param chare null if the follower's own will do
   */
  record Claim(ChareAddress address, ResidentState state, @Nullable Chare chare) {}

  public ReplicatedChares(RunAttempt attempt, SerializerRegistry types) {
    this.attempt = attempt;
    this.roster = attempt.roster();
    this.types = types;
  }

  /**
   * Keeps the chares of the setup that will be claimed or compared. A restored run keeps none,
   * because its chares come from the checkpoint.
   */
  public void keep(List<NewCollection> collections) {
    if (attempt.firstStep() == 0 && roster.jvms() > 1) {
      collections.forEach(created -> created.residents().forEach(this::keep));
    }
  }

  private void keep(Resident resident) {
    int worker = roster.workerOf(resident.processor());
    if (roster.together(worker, Tree.ROOT)) {
      return;
    }
    if (roster.isLocal(worker)) {
      chares.put(resident.address(), resident.chare());
    } else if (roster.leads()) {
      uncompared.computeIfAbsent(roster.jvmOf(worker), jvm -> new ArrayList<>()).add(resident);
    }
  }

  /** Returns the sorted digests of a follower's own chares. */
  public long[] digests() {
    GraphDigest digest = new GraphDigest(types);
    return chares.entrySet().stream()
        .mapToLong(each -> digest.of(List.of(each.getKey(), each.getValue())))
        .sorted()
        .toArray();
  }

  /**
   * Compares a follower's chares with the leader's, and notes those that differ, so that the
   * leader's are sent.
   *
   * @return the name of a chare that would lose state if it were sent, if there is one
   */
  public Optional<String> reconcile(int jvm, long[] theirs) {
    GraphDigest digest = new GraphDigest(types);
    for (Resident resident : uncompared.getOrDefault(jvm, List.of())) {
      // A per-JVM group is the place for what does differ between JVMs.
      boolean perJvm =
          resident.collection().layout() instanceof CollectionLayout.Fixed group && group.perJvm();
      if (!perJvm
          && Arrays.binarySearch(theirs, digest.of(List.of(resident.address(), resident.chare())))
              < 0) {
        if (digest.wasPartial()) {
          return Optional.of("the chare " + resident);
        }
        differing.add(resident.address());
      }
    }
    uncompared.remove(jvm);
    return Optional.empty();
  }

  Claim claim(Resident resident) {
    ChareAddress address = resident.address();
    return new Claim(
        address, resident.state(), differing.remove(address) ? resident.chare() : null);
  }

  Resident take(Claim claim) {
    ChareAddress address = claim.address();
    Chare own = chares.remove(address);
    Chare chare = requireNonNull(claim.chare() == null ? own : claim.chare());
    if (address.collection().layout() instanceof CollectionLayout.Fixed group) {
      group.members().set(address.index(), chare);
    }
    return Resident.rebuilt(address, chare, claim.state(), null);
  }
}
