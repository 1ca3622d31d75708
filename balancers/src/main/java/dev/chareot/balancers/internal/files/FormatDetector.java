package dev.chareot.balancers.internal.files;

import dev.chareot.balancers.files.MatrixMarket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Tells the formats apart. */
public final class FormatDetector {
  private static final Pattern SCOTCH_NAME = Pattern.compile("(?i).*\\.grf(\\.gz)?");
  private static final Pattern MATRIX_NAME = Pattern.compile("(?i).*\\.mtx(\\.gz)?");

  private FormatDetector() {}

  /** Reads a graph in whichever format it has. Without a phase, it is the last one. */
  public static ParsedWorkload read(Path path, OptionalLong phase, MatrixMarket.Values values) {
    ParsedWorkload draft = readAny(path, phase, values);
    if (values != MatrixMarket.Values.WEIGHTS && !draft.isMatrix()) {
      draft
          .warnings()
          .add(path + " is no matrix, so the meaning given to its values has no effect");
    }
    return draft;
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
    try (WordScanner words = new WordScanner(path)) {
      ParsedWorkload draft = readText(words, path.toString(), values);
      draft.files().add(path);
      return draft;
    }
  }

  private static ParsedWorkload readText(
      WordScanner words, String name, MatrixMarket.Values values) {
    if (words.startsWith(MatrixMarketParser.BANNER) || MATRIX_NAME.matcher(name).matches()) {
      ParsedWorkload matrix = MatrixGraphReader.read(words, values);
      matrix.markAsMatrix();
      return matrix;
    }
    if (!words.nextFilledLine()) {
      throw words.error("the file has no header; a METIS graph without vertices is '0 0'");
    }
    if (SCOTCH_NAME.matcher(name).matches()) {
      return new ScotchReader(words, words.count("the format version")).read();
    }
    long first = words.count("the vertex count");
    return first == 0 && !words.hasWord()
        ? new ScotchReader(words, first).read()
        : new MetisReader(words, first).read();
  }
}
