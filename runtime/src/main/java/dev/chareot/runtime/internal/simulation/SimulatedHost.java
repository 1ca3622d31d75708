package dev.chareot.runtime.internal.simulation;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.job.RunHost;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.DeploymentSettings;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A host that runs every attempt in a simulator, always with the same seed. */
public record SimulatedHost(long seed, @Nullable FrameCounter counter) implements RunHost {
  /** A simulated run has a further attempt only because it has lost a JVM. */
  @Override
  public List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, @Nullable Roster before) {
    DeploymentSettings all = settings.deployment();
    return IntStream.range(0, before == null ? all.jvms() : before.jvms() - 1)
        .mapToObj(jvm -> JvmOffer.local(jvm, all.workers(), all.nodes().share(jvm, all.jvms())))
        .toList();
  }

  @Override
  public Engine newEngine(AttemptLayout layout) {
    return new Simulator(seed, layout.roster(), counter);
  }

  @Override
  public void close() {}
}
