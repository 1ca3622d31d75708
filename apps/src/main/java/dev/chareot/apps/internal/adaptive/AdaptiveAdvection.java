package dev.chareot.apps.internal.adaptive;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Advects a pulse of tracer on an adaptive mesh: a binary tree with a chare for each leaf. */
@TypeTag("adaptive")
public final class AdaptiveAdvection implements Program<AdaptiveAdvection.Result> {
  private static final int DEFAULT_STEPS = 400;

  /**
   * The mesh after the last step.
   *
   * @param mass the tracer on the whole ring, which no step changes beyond rounding
   * @param checksum a hash of every leaf's place and cells
   */
  public record Result(long leaves, long splits, long merges, double mass, String checksum) {}

  @Command(
      description = "A pulse on a ring, under a mesh that follows it; 400 steps by default.",
      footer = "  chareot run adaptive --levels 10 --machine torus:4x4")
  static final class Options {
    @Option(
        names = "--levels",
        paramLabel = "N",
        description = "The finest leaves are 1/2^N of the ring (default: 12).")
    int levels = 12;
  }

  /** Creates the program, which takes its settings from the job's arguments. */
  public AdaptiveAdvection() {}

  @Override
  public Result run(Job job) {
    int levels = ArgumentParser.parse(new Options(), job.arguments()).levels;
    ArgumentParser.requireRange(
        "--levels", levels, MeshSegment.COARSEST_LEVEL, InitialMesh.MAX_LEVELS);
    int steps = job.requestedSteps().orElse(DEFAULT_STEPS);
    job.planSteps(steps);
    Channel<MeshTotals> totals = job.channel();
    Channel<Double> mass = job.channel();
    ReadOnly<LeafChare.RunParameters> parameters =
        job.readOnly(new LeafChare.RunParameters(steps, totals, mass));
    Map<Integer, LeafChare> first = new TreeMap<>();
    for (MeshSegment segment : InitialMesh.mesh(levels)) {
      first.put(segment.start(), new LeafChare(segment, parameters));
    }
    job.createMap(Leaf.class, first);
    Result result = result(first.size(), totals.take(), mass.take());
    job.out()
        .printf(
            "adaptive: %d leaves after %d splits and %d merges%nmass     %s%nchecksum %s%n",
            result.leaves(), result.splits(), result.merges(), result.mass(), result.checksum());
    return result;
  }

  @Override
  public Object workload(List<String> arguments) {
    return ArgumentParser.values(new Options(), arguments);
  }

  @Override
  public String help() {
    return ArgumentParser.help(new Options());
  }

  private static Result result(int firstLeaves, MeshTotals last, double mass) {
    long merges = firstLeaves + last.splits() - last.leaves();
    return new Result(last.leaves(), last.splits(), merges, mass, "%016x".formatted(last.hash()));
  }
}
