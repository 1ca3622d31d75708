package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.harvestAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Problem;
import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.observation.ClusterLayout;
import dev.chareot.runtime.observation.RunSetup;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JVMs that say where they sit, played by runtimes in this one or by the simulator. */
class NodesTest {
  private static final Machine RING = Machine.parse("torus:8", 1);

  /** Notes each attempt's nodes, by JVM. */
  private static class Surveyor extends Witness {
    final List<String> layouts = new CopyOnWriteArrayList<>();

    @Override
    public void runStarted(RunSetup setup) {
      regrouped(setup, 0);
    }

    @Override
    public void regrouped(RunSetup setup, int step) {
      List<ClusterLayout.Jvm> all = setup.cluster().jvms();
      layouts.add(all.stream().map(jvm -> jvm.nodes().toString()).collect(Collectors.joining(" ")));
    }
  }

  private static CompletableFuture<Void> join(Chareot leader, Chareot guest) {
    return Joiner.serve(guest, leader.address(), name -> new Orchard());
  }

  private static Chareot on(String nodes) {
    return Chareot.start(new Settings().workers(2).nodes(NodeSet.parse(nodes)));
  }

  @Test
  void aRunRefusesARivalGoesOnWithoutANodeThatIsLostAndTakesInItsSuccessor() {
    List<CompletableFuture<Void>> visits = new CopyOnWriteArrayList<>();
    List<Runnable> script = new CopyOnWriteArrayList<>();
    Surveyor surveyor =
        new Surveyor() {
          @Override
          public void phaseEnded(Phase phase) {
            if (layouts.size() <= script.size()) {
              script.set(layouts.size() - 1, () -> {}).run();
              // The run must not be over before the change that was asked for has come.
              await().pollDelay(Duration.ofMillis(100)).until(() -> true);
            }
          }
        };
    int steps = 600;
    surveyor
        .settings
        .machine(RING)
        .nodes(NodeSet.of(5, 6))
        .jvms(2)
        .steps(steps)
        .checkpointEvery(50);
    try (Chareot leader = Chareot.start(surveyor.settings)) {
      Chareot doomed = on("0-2");
      visits.add(join(leader, doomed));
      script.add(
          () -> {
            visits.add(join(leader, on("2,3")));
            await().atMost(Duration.ofMinutes(1)).until(visits.get(1)::isDone);
            doomed.close();
          });
      script.add(() -> visits.add(join(leader, on("2,3"))));

      assertThat(leader.run(new Orchard()).result()).isEqualTo(harvestAfter(steps));
    }
    assertThat(surveyor.layouts).containsExactly("5-6 0-2", "5-6", "5-6 2-3");
    assertThatThrownBy(visits.get(1)::join)
        .hasCauseInstanceOf(BadInputException.class)
        .hasMessageContaining("node 2 has 1 core, too few for 2 JVMs");
    assertThat(surveyor.warnings.get(0)).contains("refused the JVM at", "node 2 has 1 core");
    visits.get(2).join();
  }

  @Test
  void withNoMachineARunIsMappedOntoItsJvmsAndRefusesAClaim() {
    List<Problem> problems = new CopyOnWriteArrayList<>();
    Balancer noting =
        problem -> {
          problems.add(problem);
          return problem.current();
        };
    Witness witness = new Witness();
    try (Chareot leader = Chareot.start(witness.settings.jvms(2).balancer(noting))) {
      CompletableFuture<Void> refused = join(leader, on("1"));
      CompletableFuture<Void> unused =
          refused
              .exceptionally(thrown -> null)
              .thenCompose(done -> join(leader, Chareot.start(new Settings().workers(1))));

      RunReport<Orchard.Harvest> report = leader.run(new Orchard());

      assertThat(report.result()).isEqualTo(harvestAfter(Orchard.STEPS));
      assertThatThrownBy(refused::join).hasMessageContaining("the run has no --machine");
      assertThat(report.cluster().jvms()).map(ClusterLayout.Jvm::workers).containsExactly(2, 1);
      assertThat(report.cluster().links())
          .singleElement()
          .matches(link -> link.withinHost() && link.latencySeconds() > 0)
          .matches(link -> link.bytesPerSecond() > 0);
      Machine seen = problems.get(0).machine();
      assertThat(seen.processors()).isEqualTo(3);
      assertThat(seen.hops(0, 2)).isGreaterThan(seen.hops(0, 1));
    }
  }

  @Test
  void simulatedJvmsShareTheNodesOutAndALostOnesNodesStayEmpty() {
    Orchard.Harvest expected = harvestAfter(Orchard.STEPS);

    int losses = 0;
    for (long seed = 1; seed <= 8; seed++) {
      Surveyor surveyor = new Surveyor();
      surveyor.settings.machine(RING).nodes(NodeSet.parse("1,2,4-7")).jvms(3);

      RunReport<Orchard.Harvest> report =
          Witness.run(surveyor.settings.checkpointEvery(2).chaos(seed), new Orchard());

      assertThat(report.result()).isEqualTo(expected);
      assertThat(surveyor.layouts)
          .startsWith("1-2 4-5 6-7")
          .allSatisfy(
              layout ->
                  assertThat(layout.split(" "))
                      .doesNotHaveDuplicates()
                      .isSubsetOf("1-2", "4-5", "6-7"));
      assertThat(report.machine().nodes()).isEqualTo(2 * report.jvms());
      losses += surveyor.layouts.size() - 1;
    }
    assertThat(losses).isPositive();
  }

  @Test
  void aRestartMayHoldOtherNodes(@TempDir Path folder) {
    Settings first = new Witness().settings.machine(RING).nodes(NodeSet.of(3, 7)).chaos(1);
    Witness.run(first.steps(6).checkpointTo(folder), new Orchard());
    Settings second = new Witness().settings.machine(RING).nodes(NodeSet.of(0, 1, 5)).chaos(2);

    RunReport<Orchard.Harvest> report = Witness.run(second.restartFrom(folder), new Orchard());

    assertThat(report.result()).isEqualTo(harvestAfter(Orchard.STEPS));
    assertThat(report.machine().processors()).isEqualTo(3);
  }
}
