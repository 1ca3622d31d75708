package dev.chareot.cli.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chareot.cli.internal.cluster.LeaderSignals;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.FlagParsers;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Standby;
import dev.chareot.runtime.Takeover;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The standby of {@code join --standby}. It reads the leader's command line as {@code run} does,
 * but with this JVM's class path and outputs, and finishes the run if it takes over.
 */
final class StandbySession implements Standby, AutoCloseable {
  private final JoinCommand own;
  private final ClassLoader loader;
  private final ConsoleStreams streams;
  private volatile @Nullable Prepared prepared;
  private boolean wasPossible;

  private record Prepared(Settings settings, RunPresenter presenter) {}

  StandbySession(JoinCommand own, ClassLoader loader, ConsoleStreams streams) {
    this.own = own;
    this.loader = loader;
    this.streams = streams;
  }

  /** A later briefing is that of another standby, which has taken the same run over. */
  @Override
  public Settings settingsFor(List<String> notes) {
    Prepared made = prepared;
    if (made == null) {
      made = prepare(notes);
      prepared = made;
    }
    return made.settings();
  }

  /** A leader's notes for its standbys: its working folder, and then its command line. */
  static List<String> notesOf(List<String> commandLine) {
    return Stream.concat(Stream.of(Path.of("").toAbsolutePath().toString()), commandLine.stream())
        .toList();
  }

  private Prepared prepare(List<String> notes) {
    if (notes.size() < 2 || !notes.get(1).equals("run")) {
      throw new BadInputException(
          "the leader was not started by 'chareot run', so its standby must call Chareot.standBy");
    }
    RunCommand leaders = new RunCommand();
    FlagParsers.of(leaders, true).parseArgs(notes.stream().skip(2).toArray(String[]::new));
    Settings settings = leaders.flags.settings(loader, streams);
    RunOutputs outputs =
        new RunOutputs(
            leaders,
            Path.of(notes.get(0)),
            own.results,
            own.classPath,
            Optional.ofNullable(own.checkpoint));
    settings.observer(outputs);
    return new Prepared(
        settings, new RunPresenter(leaders.app(), own.results, outputs, null, streams));
  }

  @Override
  public void armed(boolean takeoverPossible) {
    String outlook =
        takeoverPossible
            ? "the run will outlive its leader"
            : "no takeover is possible %s: that needs a third JVM, or a standby on the leader's host"
                .formatted(wasPossible ? "any more" : "yet");
    wasPossible = takeoverPossible;
    streams.err().println("standby: armed; " + outlook);
  }

  /** Leads the run to its end, and gives its result. */
  void finish(Chareot chareot, Takeover takeover) {
    Prepared made = requireNonNull(prepared);
    streams.err().println("standby: " + takeover.cause() + "; taking over");
    streams.err().println(own.network.invitation(chareot.address(), 0));
    RunPresenter presenter = made.presenter();
    presenter.present(
        progress -> {
          LeaderSignals signals = new LeaderSignals(progress::note);
          presenter.attach(made.settings(), progress, signals);
          // The other JVMs are dismissed before a dashboard is held.
          try (chareot) {
            presenter.show(
                presenter.lead(
                    chareot,
                    () ->
                        signals.during(chareot, takeover.hasCheckpointFolder(), takeover::finish)),
                progress);
          }
        });
  }

  @Override
  public void close() {
    Optional.ofNullable(prepared).ifPresent(made -> made.presenter().close());
  }
}
