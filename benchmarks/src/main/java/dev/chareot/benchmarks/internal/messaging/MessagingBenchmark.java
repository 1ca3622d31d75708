package dev.chareot.benchmarks.internal.messaging;

import dev.chareot.benchmarks.BenchmarkCase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** The cases of {@code bench messaging}. */
public final class MessagingBenchmark {
  private static final int MESSAGES_PER_EXCHANGE =
      MessagingWorkloads.CHARES * 2 * MessagingWorkloads.REACH;
  private static final double NANOS_PER_MICRO = 1000;

  private MessagingBenchmark() {}

  public static List<BenchmarkCase> cases() {
    List<BenchmarkCase> cases = new ArrayList<>(compared("chareot", ChareotWorkloads::new));
    cases.add(
        micros(
            "chareot ping-pong within a worker",
            ChareotWorkloads::new,
            on -> rounds -> on.pingPong(false, rounds)));
    for (boolean copied : new boolean[] {true, false}) {
      cases.add(
          micros(
              "chareot message with a " + (copied ? "copied" : "shared") + " array of 1 kB",
              ChareotWorkloads::new,
              on -> rounds -> on.relay(copied, rounds)));
    }
    cases.add(throughput("chareot k-neighbour, scattered", ChareotWorkloads::new, true));
    cases.add(micros("chareot migration of 1 kB", ChareotWorkloads::new, on -> on::migrate));
    cases.add(
        new BenchmarkCase(
            "chareot overhead at 10 us tasks", "%", RuntimeOverheads::overheadPercent));
    cases.add(
        new BenchmarkCase(
            "chareot memory of a chare with four neighbours",
            "bytes",
            RuntimeOverheads::bytesPerChare));
    cases.add(new BenchmarkCase("chareot idle", "% of a core", RuntimeOverheads::idlePercent));
    cases.addAll(compared("akka", AkkaWorkloads::new));
    return cases;
  }

  private static List<BenchmarkCase> compared(
      String runtime, Supplier<MessagingWorkloads> workloads) {
    return List.of(
        micros(runtime + " ping-pong", workloads, on -> rounds -> on.pingPong(true, rounds)),
        throughput(runtime + " k-neighbour", workloads, false),
        micros(runtime + " broadcast and reduction", workloads, on -> on::broadcastAndReduce),
        micros(runtime + " creation", workloads, on -> on::createTree),
        using(
            runtime + " METG",
            "us",
            workloads,
            on -> TaskGranularity.smallestEfficientNanos(on) / NANOS_PER_MICRO));
  }

  private static <C extends MessagingWorkloads> BenchmarkCase micros(
      String name, Supplier<C> workloads, Function<C, SteadyStateTimer.Work> work) {
    return using(
        name,
        "us",
        workloads,
        on -> SteadyStateTimer.nanosPerRound(work.apply(on)) / NANOS_PER_MICRO);
  }

  private static BenchmarkCase throughput(
      String name, Supplier<MessagingWorkloads> workloads, boolean scattered) {
    return using(
        name,
        "million messages/s",
        workloads,
        on ->
            NANOS_PER_MICRO
                * MESSAGES_PER_EXCHANGE
                / SteadyStateTimer.nanosPerRound(rounds -> on.exchange(scattered, rounds)));
  }

  private static <C extends MessagingWorkloads> BenchmarkCase using(
      String name, String unit, Supplier<C> workloads, ToDoubleFunction<C> measure) {
    return new BenchmarkCase(
        name,
        unit,
        () -> {
          try (C started = workloads.get()) {
            return measure.applyAsDouble(started);
          }
        });
  }
}
