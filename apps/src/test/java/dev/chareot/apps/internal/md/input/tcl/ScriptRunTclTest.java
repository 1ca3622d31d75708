package dev.chareot.apps.internal.md.input.tcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.apps.internal.md.input.config.ConfigScript;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess.Repetition;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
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
  /** The script of the golden journal, which has every kind of entry. */
  private static final String JOURNALLED =
      """
      file mkdir d; set f [open d/a w]; puts $f "one two"; close $f
      set f [open d/a]; print [file exists d] [gets $f] [expr {[read $f] eq ""}] [eof $f]; close $f
      run 1
      print [catch {exec d/a}] [exec echo late]
      """;

  @TempDir Path root;
  private Path folder;
  private Path output;
  private boolean allowsExec;
  private Repetition repetition = Repetition.NEVER;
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
        new ScriptAccess(
            folder, output, allowsExec, repetition, 1, "tclsh", Duration.ofSeconds(seconds)),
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
        "namespace eval n {proc margin {} {::margin 2.5}; margin}; rename run go; go 1",
        "if {$tcl_platform(os) ne {} && [auto_execok absent-program] eq {}} {margin 2.5}",
        "catch {source absent}; clock format 0; flush stdout; margin 2.5; run 1; exit; error no"
      })
  void scriptsSetKeywordsAsInNamd(String text) throws IOException {
    assertThat(margin(text)).isEqualTo("2.5");
  }

  private String margin(String text) throws IOException {
    try (ScriptRun<ConfigScript> script = run(text)) {
      return NamdConfig.of(TextFile.of("job", text), script.handler()).required("margin").value();
    }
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
          string repeat x 1500000000 => 2: the script ran out of memory
          print [string repeat x 33000000] => 2: the script has given or read more than the limit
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
  void eachWriteHappensAfterItsStageAndInTheOutputFolder() throws IOException {
    output = root.resolve("out");
    try (ScriptRun<ConfigScript> script =
        run(
            """
            file mkdir d; set f [open d/log a]; puts $f before
            run 5; puts $f [firsttimestep]
            run 5; file copy job d""")) {
      assertThat(script.outline().firstDependent()).isEmpty();
      assertThat(output.resolve("d/log")).hasContent("before");
      script.resume(1);
      assertThat(output.resolve("d/log")).hasContent("before\n5");
      assertThat(output.resolve("d/job")).doesNotExist();
      script.resume(2);
      assertThat(output.resolve("d/job")).exists();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "proc f {labels values} {}; callback f; run 1; exec touch made",
        "run 1; if {![file exists out.xsc]} {open ../new w}"
      })
  void aRefusalBeyondUnknownResultsComesBeforeAnyEffect(String text) {
    assertThatThrownBy(() -> run("close [open early w]; " + text))
        .hasMessageContaining("is refused");
    assertThat(folder.resolve("early")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exec touch early; open ../new w",
        "exec touch early; run 1; exec true; file mkdir ../new",
        "proc f {labels values} {}; callback f; close [open early w]; run 1; open [pwd]/../new w"
      })
  void soDoesThatOfAWriteWhereProgramsAreAllowed(String text) {
    allowsExec = true;
    assertThatThrownBy(() -> run(text)).hasMessageContaining("is refused");
    assertThat(folder.resolve("early")).doesNotExist();
  }

  @Test
  void aProgramMayGiveTheStartOfAName() throws IOException {
    allowsExec = true;
    run("close [open [exec pwd]/made w]").close();
    assertThat(folder.resolve("made")).exists();
  }

  @Test
  void aScriptThatTakesAnotherTurnThanItsTrialIsStopped() throws IOException {
    try (ScriptRun<ConfigScript> script =
        run("run 1; if {![catch {file copy absent copy}]} {run 2} else {run 3}")) {
      assertThatThrownBy(() -> script.resume(1)).hasMessageContaining("other commands");
    }
  }

  @Test
  void aRestartGetsWhatTheFirstRunGotAndRepeatsNothing() throws IOException {
    allowsExec = true;
    String text =
        """
        set pipe [open "|tee -a piped" r+]; puts $pipe 1; flush $pipe; gets $pipe a; close $pipe
        set in [open step]; set b [read -nonewline $in]; close $in
        margin $a $b [file exists later] [exec sh -c {echo 3 | tee -a ran}] [catch {exec false}] \\
            [clock microseconds] [expr rand()]
        """;
    Files.writeString(folder.resolve("step"), "2\n");
    repetition = Repetition.LATER;
    String first = margin(text);
    Files.writeString(folder.resolve("step"), "5\n");
    Files.createFile(folder.resolve("later"));
    repetition = Repetition.NOW;

    assertThat(margin(text)).isEqualTo(first).startsWith("1 2 0 3 1 ");
    assertThat(folder.resolve("piped")).hasContent("1");
    assertThat(folder.resolve("ran")).hasContent("3");
  }

  @Test
  void aRestartNeedsTheJournalAndReadsTheGoldenOne() throws IOException {
    allowsExec = true;
    repetition = Repetition.NOW;
    Path journal = folder.resolve("job.00000001.journal");
    assertThatThrownBy(() -> run(JOURNALLED)).hasMessageContaining(journal + " is missing");

    Files.writeString(journal, goldenJournal() + "unfin");
    try (ScriptRun<ConfigScript> script = run(JOURNALLED)) {
      script.resume(1);
      assertThat(script.liveHandler().printedAfter(0)).containsExactly("1 one two 1 1");
      assertThat(script.liveHandler().printedAfter(1)).containsExactly("1 late");
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("job", "job.00000001.journal");

    Files.writeString(journal, goldenJournal().replace("journal 1", "journal 2"));
    assertThatThrownBy(() -> run(JOURNALLED)).hasMessageContaining("'Chareot script journal 1'");
  }

  private String goldenJournal() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/checkpoints/script-version-1.journal")) {
      return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
    }
  }
}
