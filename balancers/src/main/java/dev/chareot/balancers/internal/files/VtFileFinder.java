package dev.chareot.balancers.internal.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.brotli.dec.BrotliInputStream;

/** Finds and opens the load files of a DARMA/vt run, which are named {@code STEM.RANK.json}. */
final class VtFileFinder {
  private static final String SUFFIX = "\\.(?i:json(?:\\.br|\\.gz)?)";
  private static final Pattern RANKED = Pattern.compile("(.*)\\.(\\d{1,7})" + SUFFIX);
  private static final Pattern ANY = Pattern.compile(".*" + SUFFIX);
  private static final Pattern PLAIN_START = Pattern.compile("(?s)\uFEFF?\\s*(\\{.*)?");
  private static final int START_BYTES = 64;

  private VtFileFinder() {}

  /**
   * The files in rank order, given their folder, their stem or one of them; none if the path is
   * some other file.
   */
  static List<Path> find(Path path) {
    if (Files.isDirectory(path)) {
      return onlySet(path);
    }
    String name = String.valueOf(path.getFileName());
    Path folder = path.resolveSibling("");
    Matcher ranked = RANKED.matcher(name);
    if (Files.exists(path) && !ranked.matches()) {
      return ANY.matcher(name).matches() ? List.of(path) : List.of();
    }
    String stem = Files.exists(path) ? ranked.group(1) : name;
    List<Path> files = Files.isDirectory(folder) ? sets(folder).get(stem) : null;
    return files == null ? List.of() : inRankOrder(files);
  }

  /** vt compresses by default, whatever the name, and Brotli has no magic number to go by. */
  static InputStream open(Path file) throws IOException {
    InputStream in = new BufferedInputStream(GraphFileOpener.open(file));
    try {
      in.mark(START_BYTES);
      String start = new String(in.readNBytes(START_BYTES), StandardCharsets.UTF_8);
      in.reset();
      return PLAIN_START.matcher(start).matches() ? in : new BrotliInputStream(in);
    } catch (IOException unreadable) {
      in.close();
      throw unreadable;
    }
  }

  private static List<Path> onlySet(Path folder) {
    SortedMap<String, List<Path>> sets = sets(folder);
    if (sets.isEmpty()) {
      throw new IllegalArgumentException(
          "%s: the folder holds neither a %s nor vt load files such as data.0.json"
              .formatted(folder, RecordingManifest.NAME));
    }
    if (sets.size() > 1) {
      String stems =
          sets.keySet().stream()
              .map(stem -> folder.resolve(stem).toString())
              .collect(Collectors.joining(" or "));
      throw new IllegalArgumentException(
          "%s: the folder holds the load files of several runs; name %s".formatted(folder, stems));
    }
    return inRankOrder(sets.values().iterator().next());
  }

  private static SortedMap<String, List<Path>> sets(Path folder) {
    SortedMap<String, List<Path>> sets = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        Matcher name = nameOf(file);
        if (name.matches() && !name.group(1).startsWith(".")) {
          sets.computeIfAbsent(name.group(1), stem -> new ArrayList<>()).add(file);
        }
      }
    } catch (IOException unreadable) {
      throw GraphFileOpener.refusal(folder, unreadable);
    }
    return sets;
  }

  private static List<Path> inRankOrder(List<Path> files) {
    List<Path> sorted =
        files.stream().sorted(Comparator.comparingInt(VtFileFinder::rankOf)).toList();
    for (int rank = 0; rank < sorted.size(); rank++) {
      int found = rankOf(sorted.get(rank));
      if (found != rank) {
        String fault =
            found < rank
                ? "rank %d has two files".formatted(found)
                : "the file of rank %d is missing beside it".formatted(rank);
        throw new IllegalArgumentException(sorted.get(rank) + ": " + fault);
      }
    }
    return sorted;
  }

  private static int rankOf(Path file) {
    return Integer.parseInt(nameOf(file).replaceFirst("$2"));
  }

  private static Matcher nameOf(Path file) {
    return RANKED.matcher(String.valueOf(file.getFileName()));
  }
}
