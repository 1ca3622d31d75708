package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.apps.internal.md.input.JobOverrides;
import dev.chareot.apps.internal.md.input.LoadedJob;
import dev.chareot.apps.internal.md.input.SimulationLoader;
import dev.chareot.apps.internal.md.input.SystemReplication;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess.Repetition;
import dev.chareot.apps.internal.md.nonbonded.KernelSelector;
import dev.chareot.runtime.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of the {@code md} program. */
@Command(
    name = "md",
    description = "Molecular dynamics from NAMD inputs.",
    footer = "  chareot run md job.namd --set cutoff=10 --steps 500 --machine torus:4x4x4")
final class MdOptions {
  static final String CHECK = "--check";

  @Parameters(
      arity = "0..1",
      paramLabel = "CONFIG",
      description = "A NAMD configuration. Without one, a built-in slab of salt water is run.")
  @Nullable Path config;

  @Option(
      names = CHECK,
      description =
          "Says what the job would do, or all that keeps it from running, and runs nothing.")
  boolean checks;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Replaces a keyword of the configuration.")
  List<String> overrides = new ArrayList<>();

  @Option(
      names = "--replicate",
      paramLabel = "AxBxC",
      description = "Runs this many copies of a periodic system, side by side.")
  String replicate = "1x1x1";

  @Option(
      names = "--output-dir",
      paramLabel = "DIR",
      description = "Where output files go; by default the configuration's folder.")
  @Nullable Path outputFolder;

  @Option(
      names = "--allow-exec",
      description = "Lets the configuration's script start programs and open sockets.")
  boolean allowsExec;

  @Option(
      names = "--forces",
      paramLabel = "FILE",
      description = "Writes the forces of the first step, one atom on each line.")
  @Nullable Path forces;

  @Option(
      names = "--kernel",
      paramLabel = "vector|scalar",
      description = "The nonbonded kernel; by default vector, where the JVM has it.")
  KernelSelector.@Nullable Kind kernel;

  static MdOptions of(List<String> arguments) {
    return ArgumentParser.parse(new MdOptions(), arguments);
  }

  /** Reads the job that the arguments name, and declares its files. */
  LoadedJob load(Job job, Repetition repetition, Consumer<String> warnings) {
    JobOverrides jobOverrides =
        new JobOverrides(
            overrides,
            job.requestedSteps(),
            job.seed(),
            SystemReplication.parse(replicate),
            outputFolder,
            allowsExec,
            repetition);
    LoadedJob loaded =
        config == null
            ? SimulationLoader.builtIn(jobOverrides, warnings)
            : SimulationLoader.load(config, jobOverrides, warnings);
    DeclaredFiles.declare(job, loaded, forces);
    return loaded;
  }
}
