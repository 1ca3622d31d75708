package dev.chareot.cli.internal.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** The cases of {@code bench messaging}. */
public final class MessagingBench {
  private static final int MESSAGES_PER_EXCHANGE = Contender.CHARES * 2 * Contender.REACH;
  private static final double NANOS_PER_MICRO = 1000;

  private MessagingBench() {}

  public static List<BenchCase> cases() {
    List<BenchCase> cases = new ArrayList<>(compared("chareot", ChareotContender::new));
    cases.add(
        micros(
            "chareot ping-pong within a worker",
            ChareotContender::new,
            on -> rounds -> on.pingPong(false, rounds)));
    for (boolean copied : new boolean[] {true, false}) {
      cases.add(
          micros(
              "chareot message with a " + (copied ? "copied" : "shared") + " array of 1 kB",
              ChareotContender::new,
              on -> rounds -> on.relay(copied, rounds)));
    }
    cases.add(throughput("chareot k-neighbour, scattered", ChareotContender::new, true));
    cases.add(micros("chareot migration of 1 kB", ChareotContender::new, on -> on::migrate));
    cases.add(new BenchCase("chareot overhead at 10 us tasks", "%", Footprint::overheadPercent));
    cases.add(
        new BenchCase(
            "chareot memory of a chare with four neighbours", "bytes", Footprint::bytesPerChare));
    cases.add(new BenchCase("chareot idle", "% of a core", Footprint::idlePercent));
    cases.addAll(compared("akka", AkkaContender::new));
    return cases;
  }

  private static List<BenchCase> compared(String who, Supplier<Contender> contender) {
    return List.of(
        micros(who + " ping-pong", contender, on -> rounds -> on.pingPong(true, rounds)),
        throughput(who + " k-neighbour", contender, false),
        micros(who + " broadcast and reduction", contender, on -> on::broadcastAndReduce),
        micros(who + " creation", contender, on -> on::createTree),
        using(
            who + " METG",
            "us",
            contender,
            on -> Granularity.smallestEfficientNanos(on) / NANOS_PER_MICRO));
  }

  private static <C extends Contender> BenchCase micros(
      String name, Supplier<C> contender, Function<C, Timing.Work> work) {
    return using(
        name, "us", contender, on -> Timing.nanosPerRound(work.apply(on)) / NANOS_PER_MICRO);
  }

  private static BenchCase throughput(
      String name, Supplier<Contender> contender, boolean scattered) {
    return using(
        name,
        "million messages/s",
        contender,
        on ->
            NANOS_PER_MICRO
                * MESSAGES_PER_EXCHANGE
                / Timing.nanosPerRound(rounds -> on.exchange(scattered, rounds)));
  }

  private static <C extends Contender> BenchCase using(
      String name, String unit, Supplier<C> contender, ToDoubleFunction<C> measure) {
    return new BenchCase(
        name,
        unit,
        () -> {
          try (C started = contender.get()) {
            return measure.applyAsDouble(started);
          }
        });
  }
}
