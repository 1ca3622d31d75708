package dev.chareot.machine;

import dev.chareot.machine.internal.file.FlowFile;
import java.nio.file.Path;
import java.util.Map;

/**
 * Messages with set start times, from a text file. A row is a source node, a destination node,
 * bytes and a start in seconds, unless a heading gives another order or unit. Comments may give a
 * torus: {@code # dims 5 5 5}, {@code # bandwidth 175e6} and {@code # latency 1e-7}.
 */
public final class Flows {
  private final FlowFile file;

  private Flows(FlowFile file) {
    this.file = file;
  }

  /**
   * Reads a file.
   *
   * @throws IllegalArgumentException naming the file, the line and the fault
   */
  public static Flows read(Path path) {
    return new Flows(FlowFile.read(path));
  }

  /**
   * The torus that the file's comments give, on which only links cost anything.
   *
   * @param settings as for {@link Machine#parse(String, int, Map)}
   * @throws IllegalArgumentException if the comments lack a figure, or a setting is refused
   */
  public Machine machine(Map<String, String> settings) {
    return new Machine(file.machine(settings));
  }

  FlowFile file() {
    return file;
  }
}
