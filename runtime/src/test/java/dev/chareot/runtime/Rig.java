package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.machine.Machine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;

/**
 * A runtime for one test: three workers on a ring of six processors, unless the test changes it.
 */
final class Rig {
  static final int WORKERS = 3;
  static final int PROCESSORS = 6;
  private static final int SEEDS = Integer.getInteger("chareot.rig.seeds", 6);

  private final OptionalLong seed;
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final Settings settings =
      new Settings()
          .workers(WORKERS)
          .machine(Machine.parse("torus:" + PROCESSORS, 1))
          .balancer(strategy("none"));

  private Job job;

  /** A program with no result. */
  interface Script {
    void run(Job job) throws Exception;
  }

  private Rig(OptionalLong seed) {
    this.seed = seed;
    seed.ifPresent(settings::chaos);
    settings.observer(
        new RunObserver() {
          @Override
          public void warning(String message) {
            warnings.add(message);
          }
        });
  }

  static Rig real() {
    return new Rig(OptionalLong.empty());
  }

  static Rig simulated(long seed) {
    return new Rig(OptionalLong.of(seed));
  }

  static Stream<Rig> both() {
    return Stream.concat(
        Stream.of(real()), LongStream.rangeClosed(1, SEEDS).mapToObj(Rig::simulatedOnSomeJvms));
  }

  /** Every third seed gives each worker a JVM of its own. */
  private static Rig simulatedOnSomeJvms(long seed) {
    Rig rig = simulated(seed);
    if (seed % 3 == 0) {
      rig.settings.workers(1).jvms(WORKERS);
    }
    return rig;
  }

  static Balancer strategy(String name) {
    return Balancers.named(name, Rig.class.getClassLoader());
  }

  Settings settings() {
    return settings;
  }

  boolean isSimulated() {
    return seed.isPresent();
  }

  List<String> warnings() {
    return warnings;
  }

  RunReport<Boolean> run(Script script) {
    try (Chareot chareot = Chareot.start(settings)) {
      return chareot.run(programOf(script));
    }
  }

  Program<Boolean> programOf(Script script) {
    return started -> {
      job = started;
      script.run(started);
      return true;
    };
  }

  ChareArray<Performer> puppets(int count) {
    return job.createArray(Performer.class, Shape.of(count), index -> new Puppet());
  }

  /** Puppets that stay where they start, even in the simulator. */
  ChareArray<Performer> pinnedPuppets(int count) {
    return job.createArray(
        Performer.class, Shape.of(count), index -> new Puppet(act(me -> me.pin(true))));
  }

  /** A map with a puppet for each key from 0 up to the count. */
  ChareMap<Integer, Performer> puppetMap(int count) {
    Map<Integer, Puppet> first = new HashMap<>();
    IntStream.range(0, count).forEach(key -> first.put(key, new Puppet()));
    return job.createMap(Performer.class, first);
  }

  ReadOnly<Consumer<Puppet>> act(Consumer<Puppet> act) {
    return job.readOnly(act);
  }

  /** Has the puppets behind a proxy do something. */
  void tell(Performer puppets, Consumer<Puppet> act) {
    puppets.perform(act(act));
  }

  /** Has a puppet send itself messages for ever. */
  void keepBusy(Puppet puppet) {
    tell(puppet.self(), this::keepBusy);
  }

  /** Has one puppet work something out, and waits for it. */
  <T> T ask(Performer puppet, Function<Puppet, T> question) {
    return job.<T>ask(answer -> tell(puppet, me -> answer.send(question.apply(me)))).join();
  }

  /** The values that a puppet has received, once nothing more is on its way. */
  List<Long> receivedBy(Performer puppet) {
    job.awaitQuiescence();
    return ask(puppet, me -> List.copyOf(me.received));
  }

  AbstractThrowableAssert<?, ? extends Throwable> assertFails(Script script) {
    return assertThatThrownBy(() -> run(script)).isInstanceOf(RunFailedException.class);
  }

  /** The next values of a channel. */
  static <T> List<T> take(Channel<T> channel, int count) {
    return Stream.generate(channel::take).limit(count).toList();
  }

  @Override
  public String toString() {
    return seed.isPresent() ? "seed " + seed.getAsLong() : "real workers";
  }
}
