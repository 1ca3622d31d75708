package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The rules that hold between keywords. Each is checked whether or not the others hold. */
final class KeywordConflicts {
  private final NamdConfig config;

  KeywordConflicts(NamdConfig config) {
    this.config = config;
  }

  void check() {
    Stream.<Runnable>of(
            () -> notBoth("paraTypeXplor", "paraTypeCharmm"),
            () -> notBoth("LJcorrectionAlt", "LJcorrection"),
            this::oneSourceOfVelocities,
            this::switchDistance,
            this::pairListDistance,
            () -> dividesCycle("nonbondedFreq"),
            this::fullElectInterval,
            this::oneThermostat,
            () -> hasTarget("rescaleFreq", "rescaleTemp"),
            () -> hasTarget("reassignFreq", "reassignTemp"),
            this::oneSourceOfFriction,
            this::cellShape,
            this::surfaceTension,
            this::restrainedAxes,
            this::steeringDirection,
            this::steeringSpeed)
        .forEach(config.blockers()::check);
  }

  private void reject(String keyword, String complaint) {
    ConfigSetting given = config.required(keyword);
    config.faults().reject(given, given.refuse(complaint));
  }

  private void notBoth(String keyword, String other) {
    if (config.isOn(keyword) && config.isOn(other)) {
      reject(keyword, "and " + other + " cannot both be on");
    }
  }

  private void oneSourceOfVelocities() {
    List<String> sources = List.of("temperature", "velocities", "binVelocities");
    List<ConfigSetting> given =
        sources.stream().flatMap(keyword -> config.given(keyword).stream().limit(1)).toList();
    if (given.size() > 1) {
      String flag = NamdConfig.setFlag(given.get(0).keyword(), "");
      String complaint = "and %s cannot both be given; to use that file, add %s";
      config
          .blockers()
          .add(given.get(0).refuse(complaint.formatted(given.get(1).keyword(), flag)), flag);
    } else if (sources.stream().allMatch(keyword -> config.find(keyword).isEmpty())
        && !config.isOn("minimization")) {
      config.faults().doubt("temperature");
      throw config.refuse("one of temperature, velocities and binVelocities is required");
    }
  }

  private void switchDistance() {
    if (config.flag("switching", true)) {
      ConfigSetting distance = config.required("switchdist");
      double cutoff = config.required("cutoff").real();
      if (distance.real() >= cutoff) {
        reject("switchdist", distance.value() + " must be below the cutoff of " + cutoff);
      }
    }
  }

  private void pairListDistance() {
    double cutoff = config.required("cutoff").real();
    if (config.real("pairlistdist", cutoff) < cutoff) {
      String distance = config.required("pairlistdist").value();
      reject("pairlistdist", distance + " must be at least the cutoff of " + cutoff);
    }
  }

  private void dividesCycle(String keyword) {
    int cycle = RunKeywords.stepsPerCycle(config);
    int every = config.integer(keyword, 1);
    if (cycle % every != 0) {
      reject(keyword, every + " must divide stepsPerCycle, " + cycle);
    }
  }

  private void fullElectInterval() {
    if (config.isOn("PME")) {
      String keyword = RunKeywords.fullElectKeyword(config);
      dividesCycle(keyword);
      int every = RunKeywords.fullElectEvery(config);
      if (every % RunKeywords.nonbondedEvery(config) != 0) {
        reject(keyword, every + " must be a multiple of nonbondedFreq");
      }
    }
  }

  /**
   * Temperature coupling may accompany Langevin dynamics, and reassignment any thermostat but
   * stochastic rescaling.
   */
  private void oneThermostat() {
    List<String> on =
        new ArrayList<>(List.of("langevin", "tCouple", "stochRescale", "rescaleFreq"));
    if (config.isOn("stochRescale")) {
      on.add("reassignFreq");
    }
    on.removeIf(keyword -> !config.isActive(keyword));
    if (on.contains("langevin")) {
      on.remove("tCouple");
    }
    for (int at = 1; at < on.size(); at++) {
      config
          .blockers()
          .add(config.required(on.get(at)).refuse("and " + on.get(0) + " cannot both be on"));
    }
  }

  /** A target temperature defaults to the initial one. */
  private void hasTarget(String feature, String target) {
    if (config.isActive(feature)
        && config.find(target).or(() -> config.find("temperature")).isEmpty()) {
      reject(feature, "needs " + target);
    }
  }

  private void oneSourceOfFriction() {
    if (!config.isOn("langevin")) {
      return;
    }
    if (config.find("langevinDamping").isEmpty()) {
      if (!config.flag("langevinHydrogen", true)) {
        reject("langevinHydrogen", "needs langevinDamping");
      }
    } else if (config.find("langevinFile").or(() -> config.find("langevinCol")).isPresent()) {
      reject("langevinDamping", "cannot be combined with langevinFile or langevinCol");
    }
  }

  private void cellShape() {
    if (config.isOn("langevinPiston")) {
      notBoth("useConstantArea", "useConstantRatio");
      for (String keyword : List.of("useConstantRatio", "useConstantArea")) {
        if (config.isOn(keyword) && !config.isOn("useFlexibleCell")) {
          reject(keyword, "needs useFlexibleCell");
        }
      }
    }
  }

  private void surfaceTension() {
    if (config.isOn("langevinPiston") && config.real("surfaceTensionTarget", 0) != 0) {
      if (!config.isOn("useFlexibleCell")) {
        reject("surfaceTensionTarget", "needs useFlexibleCell");
      } else if (config.isOn("useConstantArea")) {
        reject("surfaceTensionTarget", "cannot be combined with useConstantArea");
      }
    }
  }

  private void restrainedAxes() {
    if (config.isActive("selectConstraints")
        && Stream.of("X", "Y", "Z").noneMatch(axis -> config.isOn("selectConstr" + axis))) {
      reject("selectConstraints", "needs selectConstrX, Y or Z");
    }
  }

  private void steeringDirection() {
    if (config.isOn("SMD") && VectorMath.norm(config.required("SMDDir").vector()) == 0) {
      reject("SMDDir", "must not be 0 0 0");
    }
  }

  private void steeringSpeed() {
    if (config.isOn("SMD") && config.required("SMDVel").real() < 0) {
      reject("SMDVel", "must not be negative; to pull the other way, reverse SMDDir");
    }
  }
}
