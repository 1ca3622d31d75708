package dev.chareot.balancers.files;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.internal.files.PhaseIdsFile;
import dev.chareot.balancers.internal.files.PhaseWriter;
import dev.chareot.balancers.internal.files.RecordingFolder;
import dev.chareot.balancers.internal.files.RecordingManifest;
import dev.chareot.machine.Machine;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Saves a run's phases in a folder that {@link Workload#reader} reads. It never replaces an earlier
 * recording. Not thread-safe.
 */
public final class Recording {
  /** The name of the file in the folder that lists the phases. */
  public static final String MANIFEST = RecordingManifest.NAME;

  private final Path folder;
  private int phases;

  /**
   * A phase to save.
   *
   * @param machine the machine that the phase ran on
   * @param step the step that the phase starts at
   * @param steps how many steps it has
   * @param graph the chares, and their traffic in one of those steps
   * @param loads each chare's load in one step, saved in place of the graph's, which may be a
   *     forecast
   * @param mapping where the chares ran
   */
  public record Entry(
      Machine machine, int step, int steps, LoadGraph graph, double[] loads, Mapping mapping) {}

  /** A further file that belongs to a phase. */
  @FunctionalInterface
  public interface Attachment {
    /** Writes the file's contents. */
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Checks a folder, which need not exist, and leaves it as it is.
   *
   * @throws IllegalArgumentException if it cannot be written, or holds a recording or other files
   *     that have the names of one
   */
  public Recording(Path folder) {
    this(folder, RecordingFolder.phasesIn(folder));
    if (phases > 0) {
      throw new IllegalArgumentException(
          folder + " holds an earlier recording; remove it, or name another folder");
    }
  }

  private Recording(Path folder, int phases) {
    this.folder = folder;
    this.phases = phases;
  }

  /**
   * Goes on with the recording in a folder, or begins one if there is none.
   *
   * @throws IllegalArgumentException if the folder cannot take a recording, or its own is of
   *     another machine
   */
  public static Recording continuing(Path folder, Machine machine) {
    int phases = RecordingFolder.phasesIn(folder);
    if (phases > 0 && !RecordingFolder.admits(folder, machine)) {
      throw new IllegalArgumentException(
          folder + " holds a recording on another machine; name another folder");
    }
    return new Recording(folder, phases);
  }

  /** Whether a recording may write a file of this name in its folder. */
  public static boolean ownsName(String name) {
    return name.equals(MANIFEST) || RecordingManifest.OWNED.matcher(name).matches();
  }

  /**
   * Saves the next phase.
   *
   * @param attachments further files by kind, a word of small letters other than {@code graph} and
   *     {@code conf}
   */
  public void add(Entry phase, Map<String, Attachment> attachments) throws IOException {
    if (phases == 0) {
      RecordingFolder.start(folder, phase.machine());
    }
    Map<String, String> files = new TreeMap<>();
    Path graphFile = name(RecordingManifest.GRAPH, files);
    List<String> collections = PhaseWriter.write(graphFile, phase);
    boolean hasIds = PhaseIdsFile.write(graphFile, phase.graph());
    for (Map.Entry<String, Attachment> attachment : attachments.entrySet()) {
      try (OutputStream out =
          new BufferedOutputStream(Files.newOutputStream(name(attachment.getKey(), files)))) {
        attachment.getValue().writeTo(out);
      }
    }
    Machine ownMachine = RecordingFolder.beganOn(folder, phase.machine()) ? null : phase.machine();
    if (ownMachine != null && ownMachine.fileText().isPresent()) {
      Files.writeString(name(RecordingManifest.PHASE_MACHINE, files), ownMachine.fileText().get());
    }
    String entry =
        RecordingManifest.entry(
            phase.step(), phase.steps(), collections, files, hasIds, ownMachine);
    Files.writeString(folder.resolve(RecordingManifest.NAME), entry, StandardOpenOption.APPEND);
    phases++;
  }

  private Path name(String kind, Map<String, String> files) {
    String name = "phase-" + phases + "." + kind;
    if (!RecordingManifest.MEMBER.matcher(name).matches() || files.put(kind, name) != null) {
      throw new IllegalArgumentException("An attachment cannot be of the kind '" + kind + "'.");
    }
    return folder.resolve(name);
  }
}
