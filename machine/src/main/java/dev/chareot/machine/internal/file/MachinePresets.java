package dev.chareot.machine.internal.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The machine files that come with Chareot. */
public final class MachinePresets {
  /** Plain topologies first, then real machines. */
  public static final List<String> NAMES =
      List.of(
          "torus",
          "mesh",
          "rings",
          "switch",
          "clos",
          "fat-tree",
          "dragonfly",
          "bgl",
          "xt3",
          "bgq",
          "tpu-v4",
          "atoll",
          "myrinet",
          "myrinet-mx",
          "sci",
          "ethernet",
          "gigabit-ethernet",
          "infiniband",
          "infiniband-edr",
          "slingshot");

  private MachinePresets() {}

  public static String text(String name) {
    String resource = "/dev/chareot/machine/presets/" + name + ".conf";
    try (InputStream in =
        requireNonNull(MachinePresets.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static MachineFile file(String name) {
    return HoconReader.parse(name + ".conf", text(name));
  }
}
