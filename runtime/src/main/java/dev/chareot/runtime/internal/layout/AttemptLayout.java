package dev.chareot.runtime.internal.layout;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.internal.model.Regrouping;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.observation.ClusterLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JVMs of one attempt in their order, their machine, and the processors of their workers. */
public final class AttemptLayout {
  private final RunConfiguration settings;
  private final NodeClaims registry;
  private final List<JvmOffer> jvms;
  private final List<NodeSet> claims;
  private final Machine machine;
  private final Roster roster;

  /** The named machine's number for each node of the attempt's. */
  private final int[] heldNodes;

  /**
   * Lays an attempt out. JVMs for which no processor is left take no part.
   *
   * @param offers the leader first, and the others as they joined
   * @param mostWorkers limits a run that has no named machine
   * @throws dev.chareot.runtime.BadInputException if the claims cannot be met
   */
  public AttemptLayout(
      RunConfiguration settings, NodeClaims registry, List<JvmOffer> offers, int mostWorkers) {
    this(settings, registry, offers, mostWorkers, null);
  }

  /**
   * As the other constructor, but leaving processors with the JVMs that have them in an earlier
   * layout.
   */
  public AttemptLayout(
      RunConfiguration settings,
      NodeClaims registry,
      List<JvmOffer> offers,
      int mostWorkers,
      @Nullable AttemptLayout before) {
    this.settings = settings;
    this.registry = registry;
    List<NodeSet> resolved = registry.resolve(offers);
    int offered = offers.stream().mapToInt(JvmOffer::workers).sum();
    Machine whole =
        settings.machineNamed()
            ? settings.machine()
            : Machine.local(Math.min(offered, mostWorkers));
    List<Integer> order =
        IntStream.range(0, Math.min(offers.size(), whole.processors()))
            .boxed()
            .sorted(byPlace(offers, resolved))
            .toList();
    jvms = order.stream().map(offers::get).toList();
    claims = order.stream().map(resolved::get).toList();
    int self = settings.chaos().isPresent() ? Roster.EVERY_JVM : 0;
    NodeSet unclaimed = registry.unclaimed(claims);
    if (unclaimed.size() == whole.nodes()) {
      heldNodes = unclaimed.stream().toArray();
      machine = whole;
      List<Integer> workers = jvms.stream().map(JvmOffer::workers).toList();
      roster =
          withTree(
              before != null && settings.machineNamed()
                  ? takenOverFrom(before, Roster.takeWorkers(workers, whole.processors()), self)
                  : Roster.of(workers, whole, self));
    } else {
      NodeSharing sharing = new NodeSharing(whole, jvms, claims, unclaimed);
      heldNodes = sharing.heldNodes();
      machine = whole.restrictedTo(heldNodes);
      roster = withTree(sharing.roster(self));
    }
  }

  private Roster takenOverFrom(AttemptLayout before, int[] workersOfJvm, int self) {
    int[] jvmAfter = successorsOf(before);
    int[] holders = new int[machine.processors()];
    Arrays.setAll(
        holders, processor -> jvmAfter[before.roster.jvmOf(before.roster.workerOf(processor))]);
    return Roster.of(
        workersOfJvm, ProcessorHandover.reassign(machine, holders, workersOfJvm), self);
  }

  private int[] successorsOf(AttemptLayout before) {
    Map<Long, Integer> numbers = new HashMap<>();
    jvms.forEach(jvm -> numbers.put(jvm.id(), numbers.size()));
    return before.jvms.stream()
        .mapToInt(jvm -> numbers.getOrDefault(jvm.id(), Regrouping.GONE))
        .toArray();
  }

  /** How the run gets here from an earlier layout. */
  public Regrouping changeFrom(AttemptLayout before) {
    Map<Object, Integer> numbers = new HashMap<>();
    IntStream.range(0, roster.processors())
        .forEach(processor -> numbers.put(identityOf(processor), processor));
    return new Regrouping(
        roster,
        successorsOf(before),
        IntStream.range(0, before.roster.processors())
            .map(processor -> numbers.getOrDefault(before.identityOf(processor), Regrouping.GONE))
            .toArray());
  }

  /** What a processor is in any layout: a core of the named machine, or else a worker of a JVM. */
  private Object identityOf(int processor) {
    if (settings.machineNamed()) {
      return List.of(heldNodes[machine.nodeOf(processor)], processor % machine.coresPerNode());
    }
    int worker = roster.workerOf(processor);
    int jvm = roster.jvmOf(worker);
    return List.of(jvms.get(jvm).id(), worker - roster.firstWorkerOf(jvm));
  }

  /** Any two JVMs of one host count as nearer than any of two hosts. After that the hops decide. */
  private Roster withTree(Roster plain) {
    int[] places = plain.firstProcessorOfJvm();
    return plain.withTreeAlong(
        (from, to) ->
            (jvms.get(from).host().equals(jvms.get(to).host()) ? 0 : machine.nodes())
                + machine.hops(places[from], places[to]));
  }

  /** The leader first; then by node; then by host, so that a host's JVMs are neighbours. */
  private static Comparator<Integer> byPlace(List<JvmOffer> offers, List<NodeSet> claims) {
    return Comparator.<Integer, Boolean>comparing(jvm -> jvm != 0)
        .thenComparing(jvm -> claims.get(jvm).stream().findFirst().orElse(Integer.MAX_VALUE))
        .thenComparing(jvm -> !offers.get(jvm).host().equals(offers.get(0).host()))
        .thenComparing(jvm -> offers.get(jvm).host().length())
        .thenComparing(jvm -> offers.get(jvm).host());
  }

  /** The JVMs that take part, as the roster numbers them. */
  public List<JvmOffer> jvms() {
    return jvms;
  }

  public Roster roster() {
    return roster;
  }

  /** Whether the attempt has a use for the measured figures of its links. */
  public boolean needsLinks() {
    return settings.machineNamed()
        ? hasHiddenCrossings() && settings.measuresLoad() && settings.balancing().period() != 0
        : jvms.size() > 1;
  }

  /** Whether the machine's hops fail to tell where one JVM ends and the next begins. */
  private boolean hasHiddenCrossings() {
    return jvms.size() > 1
        && (jvms.size() != machine.nodes()
            || nodesOfJvms().stream().anyMatch(nodes -> nodes.size() > 1));
  }

  /** Makes this the run's layout, and returns the attempt's settings. */
  public RunConfiguration adopt(List<ClusterLayout.Link> links) {
    registry.noteHeld(claims);
    boolean plain = jvms.size() == 1 && machine.nodes() == settings.machine().nodes();
    ClusterLayout cluster = plain ? ClusterLayout.NONE : new ClusterLayout(describeJvms(), links);
    if (settings.machineNamed()) {
      return settings.forAttempt(
          machine, cluster, hasHiddenCrossings() ? LinkCosts.crossings(cluster, machine) : null);
    }
    return settings.forAttempt(plain ? machine : LinkCosts.machineOf(cluster), cluster, null);
  }

  private List<ClusterLayout.Jvm> describeJvms() {
    List<NodeSet> nodes = nodesOfJvms();
    int[] workers = new int[jvms.size()];
    IntStream.range(0, roster.workers()).forEach(worker -> workers[roster.jvmOf(worker)]++);
    return IntStream.range(0, jvms.size())
        .mapToObj(
            jvm ->
                new ClusterLayout.Jvm(
                    jvms.get(jvm).host(),
                    jvms.get(jvm).port(),
                    workers[jvm],
                    jvms.get(jvm).workers() - workers[jvm],
                    settings.machineNamed() ? nodes.get(jvm) : NodeSet.of()))
        .toList();
  }

  private List<NodeSet> nodesOfJvms() {
    List<BitSet> nodes = Stream.generate(BitSet::new).limit(jvms.size()).toList();
    for (int processor = 0; processor < roster.processors(); processor++) {
      nodes.get(roster.jvmOf(roster.workerOf(processor))).set(heldNodes[machine.nodeOf(processor)]);
    }
    return nodes.stream().map(held -> NodeSet.of(held.stream().toArray())).toList();
  }
}
