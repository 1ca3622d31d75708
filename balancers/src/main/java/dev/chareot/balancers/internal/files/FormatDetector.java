package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.files.MatrixMarket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Finds the format of a graph file from its name and contents, and calls that format's reader. */
public final class FormatDetector {
  private static final Pattern SCOTCH_NAME = Pattern.compile("(?i).*\\.grf(\\.gz)?");
  private static final Pattern MATRIX_NAME = Pattern.compile("(?i).*\\.mtx(\\.gz)?");

  private FormatDetector() {}

  /** Reads a graph in whichever format it has. Without a phase, it is the last one. */
  public static ParsedWorkload read(Path path, OptionalLong phase, MatrixMarket.Values values) {
    ParsedWorkload parsed = readAny(path, phase, values);
    if (values != MatrixMarket.Values.WEIGHTS && !parsed.isMatrix()) {
      parsed
          .warnings()
          .add(path + " is no matrix, so the meaning given to its values has no effect");
    }
    return parsed;
  }

  private static ParsedWorkload readAny(Path path, OptionalLong phase, MatrixMarket.Values values) {
    Path folder = path.endsWith(RecordingManifest.NAME) ? path.resolveSibling("") : path;
    if (Files.exists(folder.resolve(RecordingManifest.NAME))) {
      return RecordingReader.read(folder, phase);
    }
    if (Files.exists(path.resolveSibling(RecordingManifest.NAME))
        && RecordingManifest.MEMBER.matcher(String.valueOf(path.getFileName())).matches()) {
      throw new IllegalArgumentException(path + ": this is part of a recording; name its folder");
    }
    List<Path> ranks = VtFileFinder.find(path);
    if (!ranks.isEmpty()) {
      return VtReader.read(ranks, phase);
    }
    if (phase.isPresent() && Files.exists(path)) {
      throw new IllegalArgumentException(path + ": only recordings and vt load files have phases");
    }
    try (WordScanner scanner = new WordScanner(path)) {
      ParsedWorkload parsed = readText(scanner, path.toString(), values);
      parsed.files().add(path);
      return parsed;
    }
  }

  private static ParsedWorkload readText(
      WordScanner scanner, String name, MatrixMarket.Values values) {
    if (scanner.startsWith(MatrixMarketParser.BANNER) || MATRIX_NAME.matcher(name).matches()) {
      ParsedWorkload matrix = MatrixGraphReader.read(scanner, values);
      matrix.markAsMatrix();
      return matrix;
    }
    if (!scanner.nextFilledLine()) {
      throw scanner.error("the file has no header; a METIS graph without vertices is '0 0'");
    }
    if (SCOTCH_NAME.matcher(name).matches()) {
      return new ScotchReader(scanner, scanner.count("the format version")).read();
    }
    long first = scanner.count("the vertex count");
    return first == 0 && !scanner.hasWord()
        ? new ScotchReader(scanner, first).read()
        : new MetisReader(scanner, first).read();
  }
}
