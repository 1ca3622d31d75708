package dev.chareot.apps.internal.md.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.apps.internal.md.bonded.BondedReference;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** A copy of the sample job that a test may edit. Files are named by their extension. */
final class SampleJob {
  static final List<String> EXTENSIONS = List.of("namd", "psf", "pdb", "prm");

  final List<String> warnings = new ArrayList<>();
  private final Path folder;

  SampleJob(Path folder) {
    this.folder = folder;
    for (String extension : EXTENSIONS) {
      try (var original = SampleJob.class.getResourceAsStream("/md/sample/sample." + extension)) {
        Files.copy(original, path(extension));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  Path path(String extension) {
    return folder.resolve("sample." + extension);
  }

  /** Latin-1 maps each byte to one character, so that a test can write any bytes. */
  String read(String extension) {
    try {
      return Files.readString(path(extension), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  SampleJob write(String extension, String text) {
    try {
      Files.writeString(path(extension), text, StandardCharsets.ISO_8859_1);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes one of NAMD's binary files. */
  SampleJob writeVectors(String extension, double[] vectors, ByteOrder order) {
    byte[] bytes = new byte[4 + 8 * vectors.length];
    ByteBuffer.wrap(bytes).order(order).putInt(vectors.length / 3).asDoubleBuffer().put(vectors);
    return write(extension, new String(bytes, StandardCharsets.ISO_8859_1));
  }

  /** Replaces every match of a pattern, of which there must be one. */
  SampleJob replace(String extension, String pattern, String replacement) {
    String edited = read(extension).replaceAll(pattern, replacement);
    assertThat(edited).isNotEqualTo(read(extension));
    return write(extension, edited);
  }

  SampleJob configure(String lines) {
    return write("namd", read("namd") + lines + "\n");
  }

  /** Adds a parameter file after the sample's own. */
  SampleJob addParameters(String text) {
    return write("str", text).configure("parameters sample.str");
  }

  Simulation load(String... overrides) {
    return load(OptionalInt.empty(), overrides);
  }

  Simulation load(OptionalInt lastStep, String... overrides) {
    return SimulationLoader.load(path("namd"), List.of(overrides), lastStep, 1, warnings::add);
  }

  double energy(EnergyTerm term) {
    return BondedReference.of(load()).energies().get(term);
  }

  void assertRefused(String... fragments) {
    assertThatThrownBy(this::load)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(fragments);
  }

  void assertLoadsAs(Simulation expected) {
    assertThat(load()).usingRecursiveComparison().isEqualTo(expected);
  }
}
