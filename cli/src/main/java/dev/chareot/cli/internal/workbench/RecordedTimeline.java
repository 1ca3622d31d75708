package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.files.Workload;
import dev.chareot.cli.internal.console.InputErrors;
import dev.chareot.machine.Machine;
import dev.chareot.machine.Move;
import dev.chareot.machine.Network;
import dev.chareot.machine.Prediction;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The timeline of a recorded phase, ready to be replayed on a machine. */
public record RecordedTimeline(Path file, Timeline timeline, Network network) {
  public static final String KIND = "timeline";

  /** Empty if the workload has no timeline, or the machine no network. */
  static Optional<RecordedTimeline> of(Workload workload, Machine machine) {
    return machine
        .network()
        .flatMap(
            network ->
                workload
                    .attachment(KIND)
                    .map(file -> new RecordedTimeline(file, read(file), network)));
  }

  Prediction predict(Mapping mapping, List<Move> moves) {
    return InputErrors.of(file + ": ", () -> network.predict(timeline, mapping.toArray(), moves));
  }

  private static Timeline read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Timeline.read(in);
    } catch (NoSuchFileException missing) {
      throw new BadInputException(file + ": the recording names this file, and it is missing");
    } catch (IOException unreadable) {
      throw new BadInputException(file + ": cannot be read: " + unreadable.getMessage());
    }
  }
}
