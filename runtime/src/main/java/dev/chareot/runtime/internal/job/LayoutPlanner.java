package dev.chareot.runtime.internal.job;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.ProgramInputs;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.observation.ClusterLayout;
import dev.chareot.runtime.observation.RunSetup;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays a run out on the JVMs that it is offered. */
final class LayoutPlanner {
  private final RunConfiguration settings;
  private final NodeClaims claims;

  private record Setup(
      Machine machine,
      int workers,
      int jvms,
      ClusterLayout cluster,
      String balancer,
      LoadSource load,
      boolean simulated)
      implements RunSetup {}

  LayoutPlanner(RunConfiguration settings, NodeClaims claims) {
    this.settings = settings;
    this.claims = claims;
  }

  AttemptLayout layOut(List<JvmOffer> offers, @Nullable AttemptLayout before) {
    return new AttemptLayout(settings, claims, offers, Integer.MAX_VALUE, before);
  }

  /**
   * Lays out a run whose groups take steps, and so cannot grow. It is empty if the machine is
   * larger than the run has had.
   *
   * @param mayOmit whether to leave out the JVMs whose nodes would make it so
   */
  Optional<AttemptLayout> layOutWithin(
      ProgramInputs most, List<JvmOffer> offers, @Nullable AttemptLayout before, boolean mayOmit) {
    return IntStream.iterate(
            Math.min(offers.size(), most.mostJvms()),
            jvms -> jvms > 0,
            jvms -> mayOmit ? jvms - 1 : 0)
        .mapToObj(
            jvms ->
                new AttemptLayout(
                    settings, claims, offers.subList(0, jvms), most.mostProcessors(), before))
        .filter(layout -> layout.roster().processors() <= most.mostProcessors())
        .findFirst();
  }

  /** What an observer is told of a run's present layout. */
  RunSetup setupOf(RunContext run) {
    return new Setup(
        run.configuration().machine(),
        run.roster().workers(),
        run.roster().jvms(),
        run.configuration().cluster(),
        settings.balancing().balancer().name(),
        settings.load(),
        settings.chaos().isPresent());
  }
}
