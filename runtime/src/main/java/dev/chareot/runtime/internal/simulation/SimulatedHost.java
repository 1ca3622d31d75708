package dev.chareot.runtime.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.job.RunHost;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.DeploymentSettings;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.storage.ShardHolders;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.storage.StoreRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host of one run whose JVMs are simulated, always with the same seed. If the run has several
 * and takes checkpoints, they join, leave and are lost at random. A lost leader's place goes to the
 * next, as to a standby: the run goes on with only the shards that the others hold.
 */
public final class SimulatedHost implements RunHost {
  /** The share of disturbances that are losses. A request to join or leave may come to nothing. */
  private static final double LOSS_SHARE = 0.2;

  private final DeploymentSettings deployment;
  private final long seed;
  private final @Nullable FrameCounter counter;
  private final boolean changes;

  /** The store of each JVM that is there, the leader's first. */
  private final Map<JvmOffer, ShardStore> members = new LinkedHashMap<>();

  /** Joins are limited, so that losses are too and a run ends. */
  private int joinsLeft;

  private @Nullable JvmOffer joining;
  private @Nullable JvmOffer leaving;

  /**
   * Creates the host.
   *
   * @param counter null for a run with faults. A run that is counted has only delays
   */
  public SimulatedHost(RunConfiguration settings, @Nullable FrameCounter counter) {
    this.deployment = settings.deployment();
    this.seed = settings.chaos().orElseThrow();
    this.counter = counter;
    this.changes = counter == null && deployment.jvms() > 1 && settings.checkpoints().recovers();
    this.joinsLeft = deployment.jvms();
    IntStream.range(0, deployment.jvms())
        .forEach(jvm -> members.put(offerOf(jvm), new ShardStore(null)));
  }

  private JvmOffer offerOf(int jvm) {
    return JvmOffer.local(
        jvm,
        deployment.workers(),
        deployment.nodes().share(jvm % deployment.jvms(), deployment.jvms()));
  }

  @Override
  public List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, boolean first) {
    return List.copyOf(members.keySet());
  }

  @Override
  public boolean admitsJvms() {
    return changes;
  }

  /**
   * Loses one of an attempt's JVMs, or has one ask to join or to leave. Returns the number of a
   * lost one.
   */
  OptionalInt disturb(List<JvmOffer> jvms, SplittableRandom random) {
    int victim = random.nextInt(jvms.size());
    if (jvms.size() > 1 && random.nextDouble() < LOSS_SHARE) {
      remove(jvms.get(victim));
      joining = null;
      leaving = null;
      return OptionalInt.of(victim);
    }
    if (!wantsRegrouping() && victim > 0 && random.nextBoolean()) {
      leaving = jvms.get(victim);
    } else if (!wantsRegrouping() && joinsLeft > 0) {
      joinsLeft--;
      // A JVM takes the place of one that has gone or, if none has claimed nodes, may be one more.
      int places = deployment.jvms() + (deployment.nodes().isEmpty() ? 1 : 0);
      joining =
          IntStream.range(0, places)
              .mapToObj(this::offerOf)
              .filter(offer -> !members.containsKey(offer))
              .findFirst()
              .orElse(null);
    }
    return OptionalInt.empty();
  }

  private void remove(JvmOffer jvm) {
    requireNonNull(members.remove(jvm)).close();
  }

  @Override
  public boolean wantsRegrouping() {
    return joining != null || leaving != null;
  }

  @Override
  public List<JvmOffer> proposeMembers(List<JvmOffer> current) {
    return Stream.concat(
            members.keySet().stream().filter(jvm -> current.contains(jvm) && !jvm.equals(leaving)),
            Stream.ofNullable(joining))
        .toList();
  }

  /** A simulated JVM does not wait. */
  @Override
  public void postpone(String cause) {
    declineProposal();
  }

  @Override
  public void declineProposal() {
    joining = null;
    leaving = null;
  }

  /** Makes the change that was proposed. */
  void regrouped() {
    if (leaving != null) {
      remove(leaving);
    } else if (joining != null) {
      members.put(joining, new ShardStore(null));
    }
    declineProposal();
  }

  ShardStore storeOf(JvmOffer jvm) {
    return requireNonNull(members.get(jvm));
  }

  @Override
  public ShardHolders storesOf(List<JvmOffer> jvms) {
    return new ShardHolders() {
      @Override
      public <T> Map<Integer, T> ask(Map<Integer, ? extends StoreRequest<T>> requests) {
        Map<Integer, T> answers = new TreeMap<>();
        requests.forEach(
            (jvm, request) -> answers.put(jvm, request.answerAt(storeOf(jvms.get(jvm)))));
        return answers;
      }
    };
  }

  @Override
  public Engine newEngine(AttemptLayout layout) {
    return new Simulator(seed, this, layout.jvms(), counter);
  }

  @Override
  public void endRun() {
    members.values().forEach(ShardStore::close);
  }
}
