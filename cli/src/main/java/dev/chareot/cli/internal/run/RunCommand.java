package dev.chareot.cli.internal.run;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.cli.internal.cluster.ClusterFlags;
import dev.chareot.cli.internal.cluster.ClusterLauncher;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a program and reports its phases. */
@Command(
    name = "run",
    description = "Run a bundled program, or a class on --class-path.",
    customSynopsis = "chareot run APP [flags and the program's arguments, in any order]",
    sortOptions = false,
    footer = {
      "  chareot run md --machine torus:4x4x4 --dashboard 8080",
      "  chareot run stencil --chares 16x16 --machine mesh:4x4 --balancer greedy",
      "  chareot run stencil --steps 2000 --jvms 2 --checkpoint saved --checkpoint-every 100"
    })
public final class RunCommand implements Subcommand {
  @Parameters(hidden = true)
  List<String> words = new ArrayList<>();

  @Mixin RunFlags flags = new RunFlags();
  @Mixin ClusterFlags cluster = new ClusterFlags();
  @Mixin ClassPathFlag classPath = new ClassPathFlag();

  @Option(
      names = "--record",
      paramLabel = "DIR",
      description = "Save each phase for 'map' and 'compare'.")
  @Nullable Path record;

  @Mixin ResultFlags results = new ResultFlags();

  @Mixin HelpFlag help = new HelpFlag();

  @Spec CommandSpec self = CommandSpec.create();

  @Override
  public void run(ConsoleStreams streams) {
    if (words.isEmpty() || words.get(0).startsWith("-")) {
      throw new BadInputException(
          "run needs a program before its arguments: one of %s, or a class on --class-path"
              .formatted(ProgramLoader.bundledNames()));
    }
    ClassLoader loader = classPath.loader();
    Settings settings = flags.settings(loader, streams);
    cluster.requireNodesFit(flags::namedMachine);
    Optional<Program<?>> checker = BundledPrograms.checker(app(), arguments());
    if (checker.isPresent()) {
      check(checker.get(), settings, streams);
      return;
    }
    Program<?> program = ProgramLoader.find(words.get(0), loader);
    RunOutputs outputs =
        new RunOutputs(this, Path.of(""), results, classPath, cluster.checkpoint());
    RunRecorder recorder =
        record == null ? null : new RunRecorder(record, cluster.restart().isPresent());
    try (RunPresenter presenter = new RunPresenter(app(), results, outputs, recorder, streams)) {
      presenter.present(
          progress -> execute(program, settings, loader, streams, presenter, progress));
    }
  }

  /**
   * Checks a program's input in this JVM. Of all the files that flags ask for, only JSON is
   * written.
   */
  private void check(Program<?> checker, Settings settings, ConsoleStreams streams) {
    ResultFlags jsonOnly = new ResultFlags();
    jsonOnly.json = results.json;
    RunOutputs outputs =
        new RunOutputs(this, Path.of(""), jsonOnly, classPath, cluster.checkpoint());
    try (RunPresenter presenter = new RunPresenter(app(), jsonOnly, outputs, null, streams)) {
      presenter.present(
          progress -> {
            presenter.attach(settings, progress, outputs);
            try (Chareot chareot = start(settings)) {
              presenter.writeJson(chareot.run(checker, arguments().toArray(String[]::new)));
            }
          });
    }
  }

  String app() {
    return words.get(0);
  }

  /** The program's own arguments. */
  List<String> arguments() {
    return words.subList(1, words.size());
  }

  @Override
  public String moreHelp() {
    if (words.isEmpty()) {
      return "\nAPP is one of %s, or a class that implements Program.\n'chareot run APP --help' adds the program's own arguments.\n"
          .formatted(ProgramLoader.bundledNames());
    }
    String own = ProgramLoader.find(words.get(0), classPath.loader()).help();
    return own.isBlank() ? "" : "\n" + words.get(0) + ": " + own.stripTrailing() + "\n";
  }

  private void execute(
      Program<?> program,
      Settings settings,
      ClassLoader loader,
      ConsoleStreams streams,
      RunPresenter presenter,
      ProgressDisplay progress) {
    List<String> arguments = arguments();
    String programHelp = program.help();
    MisspeltFlagHints hints =
        new MisspeltFlagHints(arguments, self.optionsMap().keySet(), programHelp);
    if (programHelp.isBlank()) {
      hints.warnings().forEach(streams::warn);
    }
    // Libraries in the user's jars look up their own resources through the context loader.
    ClassLoader previous = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    RunReport<?> report;
    try (ClusterLauncher launcher =
        new ClusterLauncher(cluster, progress.sharing(streams.out()), progress::note)) {
      presenter.attach(settings, progress, launcher.observer());
      launcher.prepare(settings, flags.workers, flags.chaos != null, classPath);
      try (Chareot chareot = start(settings)) {
        chareot.briefStandbys(
            StandbySession.notesOf(self.commandLine().getParseResult().originalArgs()));
        report = presenter.lead(chareot, () -> launcher.run(chareot, program, arguments));
        if (cluster.isOpen()) {
          // Closing sends any standby away, so the result must be out by then.
          presenter.show(report, progress);
          return;
        }
      }
    } catch (BadInputException refused) {
      throw hints.explain(refused);
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
    }
    presenter.show(report, progress);
  }

  private static Chareot start(Settings settings) {
    try {
      return Chareot.start(settings);
    } catch (IllegalArgumentException refused) {
      throw new BadInputException(String.valueOf(refused.getMessage()));
    }
  }
}
