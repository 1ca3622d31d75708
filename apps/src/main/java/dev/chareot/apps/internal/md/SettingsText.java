package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.output.Figures;
import dev.chareot.apps.internal.md.system.AppliedForce;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.ConstantForces;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.MomentumRemoval;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SteeringSpring;
import dev.chareot.apps.internal.md.system.TailCorrection;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Puts the settings that hold for a whole job into words. */
final class SettingsText {
  private SettingsText() {}

  static List<String> forces(Simulation simulation) {
    NonbondedSettings nonbonded = simulation.nonbonded();
    MolecularSystem system = simulation.system();
    ExternalConstraints external = system.externalConstraints();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%d bonded terms; 1-4 electrostatics times %s; dielectric %s"
            .formatted(
                system.bonded().stream().mapToInt(BondedTerms::count).sum(),
                Figures.of(nonbonded.scale14()),
                Figures.of(nonbonded.dielectric())));
    lines.add(vanDerWaals(nonbonded));
    lines.add(electrostatics(nonbonded));
    count(lines, system.lonePairs().count(), "lone pair(s)");
    count(lines, external.fixedAtoms().length, "fixed atom(s)");
    count(lines, external.restraints().atoms().length, "restrained atom(s)");
    count(lines, external.walls().size(), "spherical wall(s)");
    for (AppliedForce force : external.applied()) {
      if (force instanceof ConstantForces constant) {
        count(lines, constant.atoms().length, "atom(s) under a constant force");
      }
    }
    if (external.groupForce() instanceof SteeringSpring spring) {
      count(
          lines,
          spring.atoms().length,
          "atom(s) steered at "
              + BigDecimal.valueOf(spring.speed()).stripTrailingZeros().toPlainString()
              + " A a step");
    }
    return lines;
  }

  private static void count(List<String> lines, int count, String things) {
    if (count > 0) {
      lines.add(count + " " + things);
    }
  }

  private static String vanDerWaals(NonbondedSettings nonbonded) {
    String form =
        nonbonded.switching()
            ? "%s switched from %s to"
                .formatted(
                    nonbonded.forceSwitching() ? "force" : "energy",
                    Figures.of(nonbonded.switchDistance()))
            : "truncated at";
    String tail =
        nonbonded.tailCorrection() == TailCorrection.NONE ? "" : ", with a tail correction";
    return "van der Waals %s %s A%s".formatted(form, Figures.of(nonbonded.cutoff()), tail);
  }

  private static String electrostatics(NonbondedSettings nonbonded) {
    PmeSettings pme = nonbonded.pme();
    if (pme == null) {
      return "electrostatics %s at the cutoff"
          .formatted(nonbonded.switching() ? "shifted to 0" : "truncated");
    }
    return "PME of order %d on a grid of %dx%dx%d"
        .formatted(pme.order(), pme.grid()[0], pme.grid()[1], pme.grid()[2]);
  }

  static List<String> integrator(DynamicsSettings dynamics) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "steps of %s fs, %d to a cycle; rigid bonds: %s"
            .formatted(
                Figures.of(dynamics.timestepFs()),
                dynamics.stepsPerCycle(),
                dynamics.rigidBonds().scope().name().toLowerCase(Locale.ROOT)));
    if (dynamics.fullElectEvery() > 1) {
      lines.add(
          "nonbonded forces every %d step(s), full electrostatics every %d"
              .formatted(dynamics.nonbondedEvery(), dynamics.fullElectEvery()));
    }
    if (dynamics.momentumRemoval() != MomentumRemoval.NONE) {
      lines.add("the net momentum is removed");
    }
    return lines;
  }
}
