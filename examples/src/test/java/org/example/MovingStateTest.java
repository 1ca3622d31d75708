package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.Upgrade;
import java.text.DecimalFormat;
import org.junit.jupiter.api.Test;

class MovingStateTest {
  interface Runner {
    void lap(double time);

    void report(Callback<String> to);
  }

  static final class RunnerChare extends Chare implements Runner {
    private final DecimalFormat format = new DecimalFormat("000");
    private double total;
    private int laps;

    @Upgrade
    static void upgrade(SavedFields saved) {
      saved.rename("sum", "total");
      saved.add("laps", 0);
    }

    @Override
    public void lap(double time) {
      total += time;
      migrateTo(++laps % processors());
    }

    @Override
    public void report(Callback<String> to) {
      to.send(format.format(total));
    }
  }

  @Test
  void aRegisteredTypeMovesBetweenJvms() {
    try (Chareot chareot = Chareot.start(new Settings().workers(1).jvms(2).chaos(1))) {
      assertEquals("061", chareot.run(MovingStateTest::race).result());
    }
  }

  private static String race(Job job) {
    job.registerSerializer(
        DecimalFormat.class,
        (format, out) -> out.writeUTF(format.toPattern()),
        in -> new DecimalFormat(in.readUTF()));
    Runner runner = job.createArray(Runner.class, Shape.of(1), i -> new RunnerChare()).at(0);
    runner.lap(61);
    job.awaitQuiescence();
    return job.ask(runner::report).join();
  }
}
