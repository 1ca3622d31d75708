package dev.chareot.monitoring.internal.meters;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Registers meters that are tagged with one run's name, and can remove them all again. */
public final class MeterRegistrar {
  private static final String PREFIX = "chareot.";

  private final MeterRegistry registry;
  private final Tags runTag;
  private final Queue<Meter> registered = new ConcurrentLinkedQueue<>();

  /** A gauge's value, which is NaN until it is set. */
  public static final class SettableGauge {
    private volatile double value = Double.NaN;

    public void set(double newValue) {
      value = newValue;
    }
  }

  public MeterRegistrar(MeterRegistry registry, String runName) {
    this.registry = registry;
    this.runTag = tagOf(runName);
  }

  public static Tags tagOf(String runName) {
    return Tags.of("run", runName);
  }

  public SettableGauge settableGauge(
      String name, @Nullable String unit, String description, String... tags) {
    SettableGauge holder = new SettableGauge();
    gauge(name, unit, description, () -> holder.value, tags);
    return holder;
  }

  public void gauge(
      String name,
      @Nullable String unit,
      String description,
      Supplier<Number> value,
      String... tags) {
    keep(
        Gauge.builder(PREFIX + name, value)
            .baseUnit(unit)
            .description(description)
            .tags(runTag.and(tags))
            .register(registry));
  }

  public Counter counter(String name, @Nullable String unit, String description, String... tags) {
    return keep(
        Counter.builder(PREFIX + name)
            .baseUnit(unit)
            .description(description)
            .tags(runTag.and(tags))
            .register(registry));
  }

  public Timer timer(String name, String description) {
    return keep(
        Timer.builder(PREFIX + name).description(description).tags(runTag).register(registry));
  }

  private <M extends Meter> M keep(M meter) {
    registered.add(meter);
    return meter;
  }

  public void removeAll() {
    registered.forEach(registry::remove);
    registered.clear();
  }
}
