package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.FileSet;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The leader's record of a run's {@link RunFiles}. It reads a file only when a standby asks. */
final class RunFileLog {
  private final Map<Path, Input> inputs = new ConcurrentHashMap<>();
  private final Set<Path> outputs = ConcurrentHashMap.newKeySet();
  private volatile boolean settled;

  private static final class Input {
    final File file;
    final long modified;
    long checksum = RunFiles.UNREADABLE;

    Input(Path path) {
      file = path.toFile();
      modified = file.lastModified();
    }

    /** A file that an argument names, and that changes while the run goes on, is no input. */
    boolean isUnchanged() {
      return file.isFile() && file.lastModified() == modified;
    }
  }

  void addInput(Path file) {
    inputs.computeIfAbsent(file, Input::new);
  }

  void addOutput(Path file) {
    outputs.add(file);
  }

  void setupEnded() {
    settled = true;
  }

  /** Until the setup is over, a file that an argument names may yet turn out to be an output. */
  boolean isSettled() {
    return settled;
  }

  /** Lists the files so far, or none if they are not settled. One thread at a time may call it. */
  RunFiles list() {
    if (!settled) {
      return new RunFiles(Map.of(), List.of());
    }
    FileSet written = new FileSet();
    outputs.forEach(written::add);
    Map<String, Long> checksums = new TreeMap<>();
    inputs.forEach(
        (path, input) -> {
          if (input.isUnchanged() && !written.contains(path)) {
            if (input.checksum == RunFiles.UNREADABLE) {
              input.checksum = RunFiles.checksumOf(path);
            }
            checksums.put(path.toString(), input.checksum);
          }
        });
    return new RunFiles(checksums, outputs.stream().map(Path::toString).sorted().toList());
  }
}
