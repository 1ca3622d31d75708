package dev.chareot.apps.internal.md.input.tcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.apps.internal.md.input.config.ConfigScript;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsTcl
class ScriptRunTclTest {
  @TempDir Path root;
  private Path folder;
  private Path output;
  private boolean allowsExec;
  private int seconds = 20;

  @BeforeEach
  void makeFolders() throws IOException {
    folder = Files.createDirectory(root.resolve("a job"));
    output = folder;
  }

  private ScriptRun<ConfigScript> run(String text) throws IOException {
    TextFile file = TextFile.read(Files.writeString(folder.resolve("job"), text), "");
    return new ScriptRun<>(
        file,
        new ScriptAccess(folder, output, allowsExec, false, "tclsh", Duration.ofSeconds(seconds)),
        () ->
            new ConfigScript(
                given -> TextFile.read(folder.resolve(given.path()), ""), List.of("cutoff=9")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET a 2.5 # [why] $not\r\nMargin=$a# why\r\n",
        "set a 2.5# why\nIF {$a < 1} {\n} ELSE {\n margin = $a # it's $b\n} # done",
        "proc f {} {upvar #0 a b; return $b}; set a 2.5; foreach x {1} {margin [f] ;# c\n}",
        "set c #2.5; if {[string match #* $c]} {param margin [string range $c 1 end]}",
        "cutoff 12; margin [expr {max([cutoff], 1) - 7.5 + [numPes]}]",
        "PME on; if {[isset pme] && [istrue PME] && ![isset margin] && [catch margin]} {margin 2.5}",
        "if {[info script] eq {job} && [file exists [pwd]/job] && [glob j*] eq {job}} {margin 2.5}",
        "set f [open m w]; puts $f {margin 2.5}; close $f; source m",
        "catch {source absent}; clock format 0; flush stdout; margin 2.5; run 1; exit; error no"
      })
  void scriptsSetKeywordsAsInNamd(String text) throws IOException {
    NamdConfig config = NamdConfig.of(TextFile.of("job", text), run(text).handler());

    assertThat(config.required("margin").value()).isEqualTo("2.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          margin $nothing => 2: can't read "nothing"
          if 1 {~~expr 1 / 0~} => 4: divide by zero
          foreach a {1} {~~expr 1 / 0~} => 4: divide by zero
          proc f {} {~expr 1 / 0~}~f => 5: divide by zero (on line 2 of the procedure 'f')
          proc f {} {~dielectrik 2~}~f => 3: unknown keyword 'dielectrik'
          if {0} { => 2: missing close-brace
          margin => 2: margin needs a value
          open absent => 2: couldn't open
          source absent => 2: the source file
          abort no good => 2: the script aborts: no good
          puts {no input}; exit => 2: the script exits before any 'run' or 'minimize', after saying: no input
          measure center => 2: NAMD's command 'measure' is not supported
          while 1 {} => 2: the script was stopped
          """)
  void anErrorNamesItsFileLineAndCause(String lines, String cause) throws IOException {
    seconds = lines.startsWith("while") ? 1 : seconds;
    Files.writeString(folder.resolve("inner"), "set a 1\n" + lines.replace('~', '\n'));

    assertThatThrownBy(
            () ->
                NamdConfig.of(TextFile.of("job", ""), run("source inner").handler())
                    .blockers()
                    .requireNone("job"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("inner, line " + cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exec touch made",
        "open |true",
        "open ../new w",
        "open ../kept a",
        "open ../kept r+",
        "open ../kept WRONLY",
        "open up/kept w",
        "open link w",
        "open dangling w",
        "open absent/../up/kept w",
        "open job w",
        "file delete ../kept",
        "file delete -force .",
        "file mkdir ../new",
        "file copy job ..",
        "file rename ../kept mine",
        "file link new ../kept",
        "file mtime ../kept 0",
        "file attributes ../kept -permissions 0",
        "file tempfile",
        "cd ..",
        "load absent.so"
      })
  void aScriptThatOverstepsIsRefusedAndChangesNothing(String command) throws IOException {
    Path kept = Files.writeString(root.resolve("kept"), "as it was");
    Files.createSymbolicLink(folder.resolve("up"), root);
    Files.createSymbolicLink(folder.resolve("link"), kept);
    Files.createSymbolicLink(folder.resolve("dangling"), root.resolve("new"));

    assertThatThrownBy(() -> run("close [open early w]\ncatch {" + command + "}"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("job, line 2: '" + command, "is refused");
    assertThat(kept).hasContent("as it was");
    try (Stream<Path> files = Files.walk(root)) {
      assertThat(files.skip(1).map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder("a job", "kept", "up", "link", "dangling", "job");
    }
  }

  @Test
  void aSocketNeedsPermission() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String command =
          "socket " + server.getInetAddress().getHostAddress() + " " + server.getLocalPort();
      server.setSoTimeout(20);

      assertThatThrownBy(() -> run(command)).hasMessageContainingAll(command, "--allow-exec");
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
      allowsExec = true;
      run(command);
      server.accept().close();
    }
  }

  @Test
  void eachWriteHappensOnceAndInTheOutputFolder() throws IOException {
    output = root.resolve("out");
    ScriptRun<ConfigScript> script =
        run(
            "file mkdir d; set f [open d/log a]; puts $f before; run 5; puts $f [firsttimestep]; file copy job d");

    assertThat(output.resolve("d/log")).hasContent("before");
    assertThat(output.resolve("d/job")).doesNotExist();
    script.finish();
    assertThat(output.resolve("d/log")).hasContent("before\n5");
    assertThat(output.resolve("d/job")).exists();
  }

  @Test
  void aStageCannotDependOnTheResultsOfAnother() throws IOException {
    allowsExec = true;
    ScriptRun<ConfigScript> reads = run("run 1; file exists out.xsc; run 1");
    ScriptRun<ConfigScript> waits = run("run 1; open out.xsc; run 1");
    Files.createFile(folder.resolve("out.xsc"));

    assertThatThrownBy(() -> reads.requireIndependentStages(file -> file.endsWith("out.xsc")))
        .hasMessageContaining("between two stages");
    assertThatThrownBy(waits::finish).hasMessageContaining("were not run");
    assertThatThrownBy(() -> run("run 1; exec true; run 1"))
        .hasMessageContaining("between two stages");
  }
}
