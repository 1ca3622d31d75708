package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.output.StepEnergies;
import dev.chareot.runtime.Gauge;
import dev.chareot.runtime.Job;
import java.util.function.Consumer;

/** Publishes the energies and the temperature as gauges, for monitoring. */
final class EnergyGauges implements Consumer<StepEnergies> {
  private final Gauge total;
  private final Gauge potential;
  private final Gauge temperature;

  EnergyGauges(Job job) {
    total = job.gauge("md.energy", "Total energy, in kcal/mol");
    potential = job.gauge("md.potential", "Potential energy, in kcal/mol");
    temperature = job.gauge("md.temperature", "Temperature, in K");
  }

  @Override
  public void accept(StepEnergies line) {
    total.set(line.total());
    potential.set(line.potential());
    temperature.set(line.temperature());
  }
}
