package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A leader, its standby and a follower, each in a process of its own, on a short stencil. */
final class StandbyFixture implements AutoCloseable {
  static final String PROBLEM = "run stencil --chares 8x8 --block 48 --steps 40";

  /** Random mappings move most chares, so steps, migrations and checkpoints share the time. */
  static final String RUN =
      PROBLEM
          + " --wait-for 2 --machine torus:3x2 --balancer narrating --balance-every 3 --checkpoint-every 4";

  static final int BALANCINGS = 13;

  /** Where the checkpoints are. */
  enum Storage {
    SHARED_FOLDER,
    OWN_FOLDERS,
    MEMORY
  }

  final JvmFixture jvms;
  final OtherJvm leader;
  final OtherJvm standby;
  final OtherJvm follower;
  final Path standbysJson;

  private final Storage storage;
  private final Path listed;

  StandbyFixture(Path parent, Storage storage) throws IOException {
    this(parent, storage, RUN);
  }

  /** Starts all three at once, with this command for the leader. */
  StandbyFixture(Path parent, Storage storage, String line) throws IOException {
    this.storage = storage;
    jvms = new JvmFixture(parent);
    standbysJson = jvms.json.resolveSibling("standby.json");
    listed = NarratingBalancer.listIn(parent);
    String address = Integer.toString(JvmFixture.freePort());
    Path folder = storage == Storage.MEMORY ? null : folderOf("leader");
    leader = start(line + " --listen " + address, folder, "--json", jvms.json);
    standby = join(address, "standby", "--standby", "--json", standbysJson);
    follower = join(address, "follower");
  }

  Path folderOf(String jvm) {
    return jvms.checkpoints.resolveSibling(jvm);
  }

  OtherJvm join(String leaders, String name, Object... flags) throws IOException {
    return start("join " + leaders, storage == Storage.OWN_FOLDERS ? folderOf(name) : null, flags);
  }

  private OtherJvm start(String line, @Nullable Path folder, Object... flags) throws IOException {
    List<Object> more = new ArrayList<>(List.of(flags));
    more.addAll(List.of("--class-path", listed));
    if (folder != null) {
      more.addAll(List.of("--checkpoint", folder));
    }
    return jvms.start(line + " --workers 1", more.toArray());
  }

  static void pause(Duration time) {
    await().pollDelay(time.plusNanos(1)).atMost(LiveRun.PATIENCE).until(() -> true);
  }

  /** Checks that a JVM succeeds, and gives the right result in both ways. */
  void assertResultFrom(OtherJvm jvm, Path json) throws IOException, InterruptedException {
    assertThat(jvm.status()).as(logs()).isZero();
    assertGaveResult(jvm, json);
  }

  void assertGaveResult(OtherJvm jvm, Path json) throws IOException {
    JsonNode right = jvms.resultAlone(PROBLEM);
    assertThat(jvm.printed()).as(logs()).contains("checksum " + right.get("checksum").asText());
    assertThat(new ObjectMapper().readTree(json.toFile()).get("result")).isEqualTo(right);
  }

  String logs() throws IOException {
    return "leader:%n%s%nstandby:%n%s%nfollower:%n%s"
        .formatted(leader.printed(), standby.printed(), follower.printed());
  }

  @Override
  public void close() {
    jvms.close();
  }
}
