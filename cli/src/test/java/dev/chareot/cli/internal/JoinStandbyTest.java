package dev.chareot.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.cli.internal.StandbyFixture.Storage;
import dev.chareot.machine.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What real processes do when a standby is among them. */
class JoinStandbyTest {
  private static final String SMALL = "run stencil --chares 4x4 --block 4 --machine torus:3x2";

  @TempDir Path folder;

  @Test
  void aStandbyLeadsAsItsLeaderDidAndItsRunRestartsWithoutAnyOneFolder() throws Exception {
    String endless = SMALL + " --steps 100000000 --checkpoint-every 50 --wait-for 2";
    try (StandbyFixture run = new StandbyFixture(folder, Storage.OWN_FOLDERS, endless)) {
      run.leader.awaitText("checkpoint: step");
      run.leader.handle().destroyForcibly();
      OtherJvm late = run.join(run.standby.awaitText("chareot join (\\S+)"), "late");
      run.standby.awaitText("with 3 JVMs");
      run.standby.handle().destroy();

      assertThat(run.standby.status()).isEqualTo(1);
      assertThat(run.standby.printed()).contains("--restart " + run.folderOf("standby"));
      assertThat(run.follower.output()).contains("has taken over");
      assertThat(late.status()).isZero();
      String rest =
          SMALL
              + " --steps "
              + (Integer.parseInt(run.standby.awaitText("chareot: stopped at step (\\d+)")) + 10);
      List<Path> folders = Stream.of("standby", "follower", "late").map(run::folderOf).toList();
      for (int deleted = 0; deleted < 2; deleted++) {
        restart(run.jvms, rest, copyAllBut(deleted, folders));
        run.jvms.assertResultOf(rest);
      }
    }
  }

  private List<Path> copyAllBut(int deleted, List<Path> folders) throws IOException {
    Path copies = Files.createTempDirectory(folder, "copies");
    for (Path kept : folders.stream().filter(each -> folders.indexOf(each) != deleted).toList()) {
      try (Stream<Path> files = Files.walk(kept)) {
        for (Path file : files.toList()) {
          Files.copy(file, copies.resolve(kept.getParent().relativize(file)));
        }
      }
    }
    return folders.stream().map(each -> copies.resolve(each.getFileName())).toList();
  }

  /** Restarts on runtimes of this JVM, one for each folder. */
  private static void restart(JvmFixture jvms, String line, List<Path> folders) throws IOException {
    int port = JvmFixture.freePort();
    List<CompletableFuture<CommandOutcome>> joins =
        folders.stream()
            .skip(1)
            .map(
                own ->
                    CompletableFuture.supplyAsync(
                        () -> CommandOutcome.of("join --workers 1", port, "--checkpoint", own),
                        task -> new Thread(task).start()))
            .toList();
    Path own = folders.get(0);
    Files.deleteIfExists(jvms.json);

    CommandOutcome outcome =
        CommandOutcome.of(
            line + " --workers 1 --wait-for 2 --listen " + port,
            "--restart",
            own,
            "--checkpoint",
            own,
            "--json",
            jvms.json);

    assertThat(outcome.succeeded().err()).doesNotContain("step 0", "the one before");
    assertThat(jvms.report().at("/phases/0/step").asInt()).isPositive();
    joins.forEach(join -> join.join().succeeded());
  }

  @Test
  void aLeaderThatWakesAfterATakeoverGivesNoResult() throws Exception {
    Path report = folder.resolve("report.html");
    String line = StandbyFixture.RUN + " --report " + report;
    try (StandbyFixture run = new StandbyFixture(folder, Storage.SHARED_FOLDER, line)) {
      run.leader.awaitText("balancing 3");
      JvmFixture.signal(run.leader.handle(), "STOP");
      run.standby.awaitText("taking over");
      JvmFixture.signal(run.leader.handle(), "CONT");

      run.assertResultFrom(run.standby, run.standbysJson);
      assertThat(run.leader.status()).isEqualTo(1);
      assertThat(run.leader.printed())
          .contains("not the leader any more")
          .doesNotContain("checksum");
      assertThat(run.jvms.json).doesNotExist();
      assertThat(report).doesNotExist();
    }
  }

  @Test
  void unfitStandbysAreRefusedAndAFitOneBeginsARunThatWasStillWaiting() throws Exception {
    Path listed = NarratingBalancer.listIn(folder);
    Path machine = Files.writeString(folder.resolve("machine.conf"), Machine.presetFile("torus"));
    Path ownFile = Files.writeString(folder.resolve("notes"), "mine");
    try (JvmFixture jvms = new JvmFixture(folder)) {
      OtherJvm leader =
          jvms.startSaving(
              StandbyFixture.PROBLEM
                  + " --balancer narrating --wait-for 2 --class-path %s --machine %s:3x2"
                      .formatted(listed, machine));
      String join = "join --workers 1 --standby " + leader.awaitText("chareot join (\\S+)");
      String listing = join + " --class-path " + listed;

      assertRefused(CommandOutcome.of(join), "--balancer: ");
      assertRefused(CommandOutcome.of(listing, "--json", machine), "already reads or writes it");
      assertRefused(
          CommandOutcome.of(listing, "--checkpoint", ownFile), "cannot write checkpoints");
      OtherJvm standby = jvms.start(listing, "--json", jvms.json);
      standby.awaitText("standby: armed; the run will outlive its leader");
      leader.handle().destroyForcibly();

      assertThat(standby.output()).contains("going on from step 0 with 1 JVM");
      jvms.assertResultOf(StandbyFixture.PROBLEM);
      assertThat(machine).hasContent(Machine.presetFile("torus"));
    }
  }

  private static void assertRefused(CommandOutcome outcome, String reason) {
    assertThat(outcome.status()).as(outcome.err()).isEqualTo(2);
    assertThat(outcome.err()).contains("it could not take over: ", reason);
  }
}
