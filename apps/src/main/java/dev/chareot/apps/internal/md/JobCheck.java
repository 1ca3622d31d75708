package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.chares.SimulationDriver;
import dev.chareot.apps.internal.md.input.LoadedJob;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess;
import dev.chareot.apps.internal.md.input.tcl.ScriptOutline;
import dev.chareot.apps.internal.md.output.FileSettings;
import dev.chareot.apps.internal.md.system.AtomProperties;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.TypeTag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code md --check}: reads a job and cuts it into chares, and then only says what it would do. */
@TypeTag("md.check")
public final class JobCheck implements Program<JobDescription> {
  /** Whether the arguments of {@code md} ask for a check. */
  public static boolean isAskedFor(List<String> arguments) {
    return arguments.contains(MdOptions.CHECK);
  }

  @Override
  public JobDescription run(Job job) throws Exception {
    MdOptions options = MdOptions.of(job.arguments());
    Set<String> warnings = new LinkedHashSet<>();
    LoadedJob loaded = options.load(job, ScriptAccess.Repetition.CHECK, warnings::add);
    if (loaded.outline().hadEarlyEffects()) {
      warnings.add(
          "the script's writes and programs before its first stage have taken effect, since it cannot be read without them");
    }
    SimulationDriver driver = new SimulationDriver(job, loaded::simulation, options.kernel);
    Simulation simulation = loaded.simulation();
    AtomProperties atoms = simulation.system().atoms();
    PeriodicCell cell = simulation.start().cell();
    JobDescription description =
        new JobDescription(
            atoms.count(),
            Arrays.stream(atoms.mass()).sum(),
            Arrays.stream(atoms.charge()).sum(),
            IntStream.range(0, 3)
                .filter(cell::periodic)
                .mapToObj(index -> Arrays.stream(cell.vector(index)).boxed().toList())
                .toList(),
            SettingsText.forces(simulation),
            SettingsText.integrator(simulation.dynamics()),
            driver.patches().size(),
            driver.computes(),
            driver.kernel().name().toLowerCase(Locale.ROOT),
            StagesText.of(simulation),
            names(Stream.concat(loaded.inputs().stream(), loaded.startState().stream())),
            names(Stream.concat(written(loaded), Stream.ofNullable(options.forces))),
            loaded.outline().actions().stream()
                .map(line -> line.place() + ": " + line.text())
                .toList(),
            loaded.idleKeywords().get(),
            List.copyOf(warnings),
            assumptions(loaded.outline()));
    description.print(job.out());
    return description;
  }

  private static Stream<Path> written(LoadedJob loaded) {
    FileSettings files = loaded.output().files();
    return files == null
        ? Stream.empty()
        : files.shownOutputs(loaded.simulation().stages()).stream();
  }

  private static List<String> names(Stream<Path> paths) {
    return paths.map(Path::toString).distinct().toList();
  }

  private static List<String> assumptions(ScriptOutline outline) {
    List<String> assumed = new ArrayList<>();
    if (outline.lastSkippedAction().isPresent()) {
      assumed.add(
          "the script's first writes and programs succeed, print nothing, and leave the files that it reads as they are now");
    }
    outline
        .firstDependent()
        .ifPresent(
            stages ->
                assumed.add(
                    "the rest of the script is sound: after "
                        + stages
                        + " stage(s) it needs their results"));
    return assumed;
  }
}
