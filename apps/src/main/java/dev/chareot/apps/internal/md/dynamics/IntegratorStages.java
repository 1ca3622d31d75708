package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.Thermostat;
import java.util.ArrayList;
import java.util.List;

/** Chooses the {@link IntegratorStage}s of a run of dynamics, and their order. */
final class IntegratorStages {
  private IntegratorStages() {}

  static List<IntegratorStage> of(DynamicsSettings settings, StageConditions conditions) {
    List<IntegratorStage> stages = new ArrayList<>();
    if (conditions.reassignment() != null) {
      stages.add(
          new ReassignmentStage(conditions.reassignment(), conditions.output().renumbering()));
    }
    if (settings.momentumRemoval() != MomentumRemoval.NONE) {
      stages.add(new ZeroMomentumStage(settings.momentumRemoval(), settings.fullElectEvery()));
    }
    Thermostat thermostat = conditions.thermostat();
    if (thermostat instanceof Thermostat.Langevin bath) {
      stages.add(new LangevinStage(bath));
    } else if (thermostat instanceof Thermostat.Rescale bath) {
      stages.add(new RescalingStage(bath));
    } else if (thermostat instanceof Thermostat.StochasticRescale bath) {
      stages.add(new StochasticRescalingStage(bath));
    } else if (thermostat instanceof Thermostat.WeakCoupling bath) {
      stages.add(new WeakCouplingStage(bath));
    } else if (thermostat instanceof Thermostat.CoupledLangevin both) {
      stages.add(new WeakCouplingStage(both.coupling()));
      stages.add(new LangevinStage(both.bath()));
    }
    return List.copyOf(stages);
  }
}
