package dev.chareot.runtime.cluster;

import static dev.chareot.runtime.cluster.Witness.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Callback;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Reducers;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What each of three runtimes builds, and what it is sent. */
class InPlaceTest {
  private static final int CHARES = 30;
  private static final List<String> BUILT = new CopyOnWriteArrayList<>();

  interface Part {
    void report(Callback<List<String>> to);
  }

  static final class PartChare extends Chare implements Part {
    private final ReadOnly<Thread> table;
    private final long value;
    private final transient String builder = Thread.currentThread().getName();

    PartChare(ReadOnly<Thread> table, long value) {
      this.table = table;
      this.value = value;
      BUILT.add("chare");
    }

    @Override
    public void report(Callback<List<String>> to) {
      boolean here = Thread.currentThread().getName().equals(builder);
      contribute(
          Reducers.concat(),
          List.of(value + (here ? " here " : " elsewhere ") + table.get().getName()),
          to);
    }
  }

  record Input(long factor) {}

  /** Builds an array and a group in its setup, and again after it. */
  static final class Builder implements Program<List<String>> {
    @Override
    public List<String> run(Job job) throws Exception {
      Input input =
          job.fromLeader(
              Input.class,
              () -> {
                BUILT.add("input");
                return new Input(7);
              });
      List<String> reports = new ArrayList<>(buildAndAsk(job, input.factor()));
      reports.addAll(buildAndAsk(job, -input.factor()));
      return reports;
    }

    private static List<String> buildAndAsk(Job job, long factor) {
      ReadOnly<Thread> table =
          job.readOnlyInPlace(
              () -> {
                BUILT.add("table");
                return new Thread("table");
              });
      Part array =
          job.createArray(
                  Part.class,
                  Shape.of(CHARES),
                  InPlace.factory(index -> new PartChare(table, factor * (index + 1))))
              .all();
      Part group =
          job.createJvmGroup(Part.class, InPlace.factory(jvm -> new PartChare(table, 0))).all();
      List<String> reports = new ArrayList<>(job.<List<String>>ask(array::report).join());
      reports.addAll(job.<List<String>>ask(group::report).join());
      return reports;
    }
  }

  @Test
  void eachChareIsBuiltOnceWhereItStartsEachValueOnceInEachJvmAndTheInputOnce() {
    BUILT.clear();
    Settings settings = new Settings().workers(2).placement(Placement.RANDOM);
    List<String> reports;
    try (LoopbackCluster cluster =
        new LoopbackCluster(
            settings, Builder::new, new Settings().workers(1), new Settings().workers(2))) {
      reports = cluster.leader.run(new Builder()).result();
    }

    Stream<Long> values =
        Stream.concat(
            LongStream.rangeClosed(-CHARES, CHARES)
                .filter(index -> index != 0)
                .map(index -> 7 * index)
                .boxed(),
            Collections.nCopies(6, 0L).stream());
    assertThat(reports)
        .containsExactlyInAnyOrderElementsOf(values.map(value -> value + " here table").toList());
    assertThat(BUILT.stream().collect(Collectors.groupingBy(kind -> kind, Collectors.counting())))
        .isEqualTo(Map.of("input", 1L, "table", 6L, "chare", 2L * (CHARES + 3)));
  }

  @Test
  void aFactoryThatThrowsIsNamedWithItsIndex() {
    Program<Boolean> program =
        job ->
            job.createArray(
                    Part.class,
                    Shape.of(4),
                    InPlace.factory(index -> new PartChare(null, 6 / (index - 2))))
                != null;

    assertThatThrownBy(() -> run(new Settings(), program))
        .hasMessageStartingWith("the factory of Part[2] failed: java.lang.ArithmeticException");
  }

  @Test
  void theSimulatorRefusesAValueThatTheLeaderCouldNotSend() {
    Program<Thread> program = job -> job.fromLeader(Thread.class, Thread::currentThread);

    assertThatThrownBy(() -> run(new Settings().jvms(2).chaos(1), program))
        .hasMessageContaining("java.lang.Thread");
  }

  @Test
  void aJobIsRefusedOnlyIfOneJvmsShareIsLargerThanItsHeap() {
    double heap = (double) Runtime.getRuntime().maxMemory();
    Program<Boolean> program =
        job -> {
          job.requireHeap(Double.parseDouble(job.arguments().get(0)) * heap, "the grid");
          return true;
        };
    try (LoopbackCluster cluster =
        new LoopbackCluster(new Settings().workers(1), () -> program, new Settings().workers(1))) {
      assertThat(cluster.leader.run(program, "1.9").result()).isTrue();
      assertThatThrownBy(() -> cluster.leader.run(program, "2.1"))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("the grid needs", "of it in this JVM", "--jvms", "-Xmx");
    }
  }

  @Test
  void moreCharesThanCanBeNumberedAreRefusedBeforeAnyIsBuilt() {
    Program<Boolean> program =
        job -> {
          for (int array = 0; array < 2; array++) {
            job.createArray(
                Part.class,
                Shape.of(Integer.MAX_VALUE / 2 + 1),
                InPlace.factory(index -> new PartChare(null, 0)));
          }
          return true;
        };

    assertThatThrownBy(() -> run(new Settings(), program))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("2147483647 chares in all");
  }
}
