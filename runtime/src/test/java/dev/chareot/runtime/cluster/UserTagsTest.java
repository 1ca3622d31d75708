package dev.chareot.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's program is edited and compiled again between a checkpoint and its restart. */
class UserTagsTest {
  private static final String SOURCE =
      """
      package before;

      import dev.chareot.runtime.*;
      import java.util.List;

      @TypeTag("bank") public class Bank implements Program<String> {
        @TypeTag("rate") enum Rate { @MemberTag(1) LOW, @MemberTag(2) HIGH }

        @TypeTag("terms") record Terms(@MemberTag(1) int fee, @MemberTag(2) int bonus) {
          @MemberTag(3) static final Terms USUAL = new Terms(1, 10);
        }

        @TypeTag("account") interface Account {
          @MemberTag(1) void open(Terms terms);
          @MemberTag(2) void credit(long amount);
          @MemberTag(3) void report(Callback<String> to);
        }

        @TypeTag("account-chare") static class AccountChare extends Chare implements Account {
          @MemberTag(1) ReadOnly<Integer> steps;
          @MemberTag(2) long balance;
          @MemberTag(3) long paid;
          @MemberTag(4) Rate[] rates = {Rate.HIGH};
          @MemberTag(5) Terms usual = Terms.USUAL;
          @MemberTag(6) Gather<Long> sums = gather(1, this::settle);
          @MemberTag(7) Callback<Long> payIn;
          /* more */

          public void open(Terms terms) {
            payIn = self(Account.class)::credit;
            balance = terms.bonus();
            onResume();
          }

          protected void onResume() {
            if (currentStep() < steps.get()) {
              payIn.send(100L);
              sums.expect(currentStep());
            }
          }

          public void credit(long amount) {
            sums.add(currentStep(), amount);
          }

          @MemberTag(1) private void settle(int step, List<Long> amounts) {
            balance += amounts.get(0);
            paid += usual.fee();
            sync();
          }

          public void report(Callback<String> to) {
            to.send(balance + " " + paid + " " + (rates[0] == Rate.HIGH && usual == Terms.USUAL));
          }
        }

        public String run(Job job) {
          job.planSteps(job.requestedSteps().orElseThrow());
          AccountChare chare = new AccountChare();
          chare.steps = job.readOnly(job.requestedSteps().orElseThrow());
          Account account = job.createArray(Account.class, Shape.of(1), i -> chare).at(0);
          account.open(new Terms(2, 20));
          job.awaitQuiescence();
          return job.<String>ask(account::report).join();
        }
      }
      """;

  private static final String WHOLE = "520 5 true";
  private static final String PAID = "@MemberTag(3) long paid;";
  private static final String UNTAGGED = "@(Type|Member)Tag\\([^)]*\\)";

  @TempDir Path folder;

  private final Witness witness = new Witness();

  @Test
  void everythingTaggedMayBeRenamedMovedAndReordered() throws Exception {
    write(SOURCE);
    String edited =
        SOURCE
            .replace("package before", "package after")
            .replaceAll("\\b(Bank|Rate|HIGH|Terms|USUAL|Account|AccountChare)\\b", "$1Now")
            .replaceAll("\\b(open|credit|settle|fee|sums)\\b", "$1Now")
            .replaceAll("\\bpaid\\b", "swapped")
            .replace("balance", "paid")
            .replace("@MemberTag(1) LOW, ", "")
            .replace(
                "@MemberTag(1) int feeNow, @MemberTag(2) int bonus",
                "@MemberTag(2) int bonus, @MemberTag(1) int feeNow")
            .replace("(1, 10)", "(10, 1)")
            .replace("(2, 20)", "(20, 2)");

    assertThat(restart(edited)).isEqualTo(WHOLE);
  }

  @Test
  void classesMayGainTagsAndTheirMembersNumbers() throws Exception {
    UnaryOperator<String> plainEntries =
        source -> source.replaceAll(UNTAGGED + "( interface| void)", "$2");
    write(SOURCE.replaceAll(UNTAGGED, ""));

    assertThat(restart(plainEntries.apply(SOURCE))).isEqualTo(WHOLE);
    assertRefused(SOURCE, "had made [Account", "makes [account");
  }

  @Test
  void aChangeOfNumbersIsRefusedByNameUntilAnUpgradeSaysHowToGoOn() throws Exception {
    write(SOURCE);
    String edited = SOURCE.replace(PAID, "@MemberTag(9) long paid;");

    assertRefused(edited, "paid was not saved", "#3 was saved, and is gone");
    String upgrade = "@Upgrade static void up(SavedFields old) { old.rename(\"#3\", \"paid\"); }";
    assertThat(restart(edited.replace("/* more */", upgrade))).isEqualTo(WHOLE);
  }

  @Test
  void aTagOrAMethodThatIsGoneIsRefused() throws Exception {
    write(SOURCE);

    assertRefused(SOURCE.replace("\"rate\"", "\"tariff\""), "no class has the @TypeTag rate");
    assertRefused(SOURCE.replace("(2) HIGH", "(3) HIGH"), "Rate has no constant #2");
    assertRefused(SOURCE.replace("credit(long", "credit(Long"), "no entry method #2(long)");
  }

  @Test
  void faultyTagsAreReportedInPlaceOfACheckpoint() throws Exception {
    write(SOURCE.replace(PAID, "long paid;"));
    write(SOURCE.replace(PAID, "@MemberTag(2) long paid;"));
    write(SOURCE.replace("@MemberTag(2) void credit", "void credit"));
    write(SOURCE.replace("@MemberTag(2) void credit", "@MemberTag(1) void credit"));
    write(SOURCE.replace("@MemberTag(1) LOW", "LOW"));
    write(SOURCE.replace("\"rate\"", "\"terms\""));
    write(SOURCE.replace("\"rate\"", "\"chareot.index\""));
    write(SOURCE.replace("\"rate\"", "\"a rate\""));

    assertThat(witness.checkpoints).isEmpty();
    assertThat(String.join("\n", witness.warnings))
        .containsSubsequence(
            "its field paid needs a @MemberTag",
            "@MemberTag(2) on both balance and paid",
            "its method credit needs a @MemberTag",
            "Account has @MemberTag(1) on both",
            "its constant LOW needs a @MemberTag",
            "terms is on more than one class: before.Bank$Rate, before.Bank$Terms",
            "chareot.index is on more than one class",
            "is 'a rate', but a tag has only");
  }

  private void write(String source) throws Exception {
    assertThat(run(source, witness.settings.steps(3).checkpointTo(folder.resolve("saved"))))
        .isEqualTo("320 3 true");
  }

  private Object restart(String source) throws Exception {
    return run(source, new Witness().settings.steps(5).restartFrom(folder.resolve("saved")));
  }

  private void assertRefused(String source, String... causes) {
    assertThatThrownBy(() -> restart(source))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(causes);
  }

  private Object run(String source, Settings settings) throws Exception {
    String name = source.contains("BankNow") ? "BankNow" : "Bank";
    String home = source.contains("package after") ? "after." : "before.";
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {compile(name, source)}, getClass().getClassLoader())) {
      Program<?> program =
          (Program<?>) loader.loadClass(home + name).getConstructor().newInstance();
      return Witness.run(settings.chaos(1), program).result();
    }
  }

  private URL compile(String name, String source) throws IOException {
    Path classes = Files.createTempDirectory(folder, "classes");
    Path file = Files.writeString(classes.resolve(name + ".java"), source);
    String[] arguments = {
      "-proc:none",
      "-cp",
      System.getProperty("java.class.path"),
      "-d",
      classes.toString(),
      file.toString()
    };
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
        .isZero();
    return classes.toUri().toURL();
  }
}
