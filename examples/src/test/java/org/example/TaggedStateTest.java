package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaggedStateTest {
  @TypeTag("savings.account")
  interface Account {
    @MemberTag(1)
    void report(Callback<Long> to);
  }

  @TypeTag("savings.account-chare")
  static final class AccountChare extends Chare implements Account {
    @MemberTag(1)
    private final ReadOnly<Integer> years;

    @MemberTag(2)
    private long balance = 1;

    AccountChare(ReadOnly<Integer> years) {
      this.years = years;
    }

    @Override
    protected void onCreate() {
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() < years.get()) {
        balance *= 2;
        sync();
      }
    }

    @Override
    public void report(Callback<Long> to) {
      to.send(balance);
    }
  }

  @TypeTag("savings")
  static final class Savings implements Program<Long> {
    @Override
    public Long run(Job job) {
      int steps = job.requestedSteps().orElseThrow();
      job.planSteps(steps);
      ReadOnly<Integer> years = job.readOnly(steps);
      Account account =
          job.createArray(Account.class, Shape.of(1), i -> new AccountChare(years)).at(0);
      job.awaitQuiescence();
      return job.ask(account::report).join();
    }
  }

  @Test
  void aTaggedProgramGoesOnFromItsCheckpoint(@TempDir Path folder) {
    assertEquals(8, run(new Settings().steps(3).checkpointTo(folder)));
    assertEquals(32, run(new Settings().steps(5).restartFrom(folder)));
  }

  private static long run(Settings settings) {
    try (Chareot chareot = Chareot.start(settings.workers(1).chaos(1))) {
      return chareot.run(new Savings()).result();
    }
  }
}
