package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.harvestAfter;
import static dev.chareot.runtime.cluster.Witness.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checkpoints of three runtimes that each have a folder of their own. */
class LocalFoldersTest {
  private static final Orchard.Harvest HARVEST = harvestAfter(Orchard.STEPS);
  private static final String LAST = "step-0000000006.checkpoint";

  @TempDir static Path written;
  @TempDir Path folders;

  private final Witness witness = new Witness();

  @BeforeAll
  static void writeCheckpoints() {
    runOn(new Witness().settings.steps(7).checkpointEvery(3), written, "a", "b", "c");
  }

  @BeforeEach
  void copyThem() throws IOException {
    try (Stream<Path> files = Files.walk(written)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, folders.resolve(written.relativize(file)));
      }
    }
  }

  /** The first folder is the leader's. */
  private static RunReport<Orchard.Harvest> runOn(Settings leader, Path root, String... names) {
    Settings[] followers =
        Stream.of(names)
            .skip(1)
            .map(name -> new Settings().workers(1).checkpointTo(root.resolve(name)))
            .toArray(Settings[]::new);
    try (LoopbackCluster cluster =
        new LoopbackCluster(
            leader.workers(1).checkpointTo(root.resolve(names[0])), Orchard::new, followers)) {
      return cluster.leader.run(new Orchard());
    }
  }

  private RunReport<Orchard.Harvest> restartOn(String... names) {
    return runOn(
        witness.settings.restartFrom(folders.resolve(names[0])).checkpointEvery(3), folders, names);
  }

  private List<String> filesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(folders.resolve(folder))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void eachFolderHasTheManifestAndTwoShardsAndEachShardIsInTwoFolders() throws IOException {
    List<String> all = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      assertThat(filesIn(name)).containsExactly("lock", "step-0000000003.checkpoint", LAST);
      assertThat(filesIn(name + "/" + LAST)).hasSize(3).contains("manifest");
      all.addAll(filesIn(name + "/" + LAST));
    }
    assertThat(IntStream.range(0, 3).map(shard -> Collections.frequency(all, "shard-" + shard)))
        .containsOnly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"new b c", "a c"})
  void aRestartNeedsAllFoldersButOne(String names) throws IOException {
    RunReport<Orchard.Harvest> report = restartOn(names.split(" "));

    assertThat(report.result()).isEqualTo(HARVEST);
    assertThat(report.phases().get(0).step()).isEqualTo(6);
    assertThat(witness.warnings).isEmpty();
    assertThat(filesIn("c"))
        .containsExactly("lock", "step-0000000009.checkpoint", "step-0000000012.checkpoint");
  }

  @Test
  void aDamagedShardIsTakenFromItsBuddy() throws IOException {
    Path shard = folders.resolve("a/" + LAST + "/shard-0");
    byte[] bytes = Files.readAllBytes(shard);
    bytes[bytes.length / 2] ^= 1;
    Files.write(shard, bytes);

    RunReport<Orchard.Harvest> report = restartOn("a", "b", "c");

    assertThat(report.result()).isEqualTo(HARVEST);
    assertThat(report.phases().get(0).step()).isEqualTo(6);
  }

  @Test
  void aRestartFromOneFolderAloneNamesWhatIsMissing() {
    assertThatThrownBy(() -> run(witness.settings.restartFrom(folders.resolve("a")), new Orchard()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("is missing", "other hosts");
  }

  @Test
  void aFollowersFolderThatHoldsAnotherRunsCheckpointsIsLeftAlone() throws IOException {
    runOn(witness.settings.steps(9).checkpointEvery(3), folders, "new", "b");

    assertThat(witness.warnings)
        .singleElement()
        .asString()
        .contains("sends its shards to the others", "another run's checkpoints");
    assertThat(filesIn("b")).containsExactly("lock", "step-0000000003.checkpoint", LAST);
    assertThat(
            run(new Witness().settings.restartFrom(folders.resolve("new")), new Orchard()).result())
        .isEqualTo(HARVEST);
  }
}
