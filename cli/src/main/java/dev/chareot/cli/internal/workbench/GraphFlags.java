package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.files.MatrixMarket;
import dev.chareot.balancers.files.Workload;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.InputErrors;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags that say which graph to read, and how. */
final class GraphFlags {
  @Parameters(
      paramLabel = "GRAPH",
      description =
          "A METIS, Scotch or Matrix Market file, a folder from 'run --record', or DARMA/vt load files.")
  Path path = Path.of("");

  @Option(
      names = "--phase",
      paramLabel = "N",
      description = "The phase of a recording or of vt load files (default: the last).")
  @Nullable Long phase;

  @Option(
      names = "--coordinates",
      paramLabel = "FILE",
      description =
          "A point for each vertex, a line each; or a Scotch .xyz or Matrix Market array.")
  @Nullable Path coordinates;

  @Option(
      names = "--matrix-values",
      paramLabel = "KIND",
      description =
          "A matrix holds edge weights (default), bytes from row to column, or is ignored.")
  MatrixMarket.Values matrixValues = MatrixMarket.Values.WEIGHTS;

  @Option(names = "--equal-loads", description = "Count every chare's load as 1.")
  boolean equalLoads;

  /** Reads the files, and warns of what they hold that is left out. */
  Workload read(ConsoleStreams streams) {
    Workload.Reader reader = Workload.reader(path).matrixValues(matrixValues);
    if (phase != null) {
      reader.phase(phase);
    }
    if (coordinates != null) {
      reader.coordinates(coordinates);
    }
    if (equalLoads) {
      reader.equalLoads();
    }
    Workload workload = streams.during("reading " + path, () -> InputErrors.of("", reader::read));
    workload.warnings().forEach(streams::warn);
    return workload;
  }
}
