package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConditionKeywords;
import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.KeywordCheck;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.config.PmeKeywords;
import dev.chareot.apps.internal.md.input.config.RunKeywords;
import dev.chareot.apps.internal.md.input.config.StagePlanner;
import dev.chareot.apps.internal.md.input.text.Blockers;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.RunningScript;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.SystemState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Builds a simulation from a configuration and the files that it names, or refuses it with all its
 * {@link Blockers}.
 */
final class JobAssembler {
  private final TextFile file;
  private final JobScript script;
  private final NamdConfig config;
  private final Blockers blockers;
  private final InputFiles files;
  private final JobOverrides jobOverrides;
  private final SystemReplication copies;
  private final KeywordCheck keywords;
  private final Consumer<String> warnings;

  JobAssembler(
      TextFile file, InputFiles files, JobOverrides jobOverrides, Consumer<String> warnings) {
    this.file = file;
    this.script = new JobScript(file, files, jobOverrides);
    this.config = NamdConfig.of(file, script.commands());
    this.blockers = config.blockers();
    this.files = files.within(blockers.attempt(() -> files.workingFolder(config)));
    this.jobOverrides = jobOverrides;
    this.copies = jobOverrides.replication();
    this.keywords = new KeywordCheck(this.files::requireReadable);
    this.warnings = warnings;
  }

  LoadedJob assemble() {
    Supplier<LoadedJob> job = blockers.attempt(this::read);
    if (blockers.count() > 0 || onlyEvaluates()) {
      script.close();
    }
    blockers.requireNone(file.name());
    return job.get();
  }

  private LoadedJob read() {
    keywords.apply(config);
    InitialStateReader start = new InitialStateReader(config, files, copies, warnings);
    Blockers.Part<PeriodicCell> cell = blockers.attempt(() -> copies.cell(start.unitCell()));
    Supplier<NonbondedSettings> nonbonded = blockers.attempt(() -> nonbonded(start.unitCell()));
    SystemReader parts = new SystemReader(config, files, copies, start, warnings);

    Function<NamdConfig, StageConditions> conditions =
        now ->
            ConditionKeywords.read(
                now, cell, () -> parts.columns().damping(), () -> parts.columns().coupling());
    OutputPlaces places =
        new OutputPlaces(onlyEvaluates() ? null : jobOverrides.outputFolder(), warnings);
    StagePlanner planner =
        new StagePlanner(config, keywords, jobOverrides.lastStep(), conditions, places, warnings);
    Blockers.Part<List<ScriptStage>> stages = blockers.attempt(() -> knownStages(planner));
    ConditionKeywords.checkJob(config, cell, stages, warnings);
    Supplier<Optional<double[]>> velocities =
        blockers.attempt(() -> start.velocities(parts.unit()));
    Supplier<MolecularSystem> system = blockers.attempt(() -> parts.system(nonbonded, cell));

    // The names of the outputs are checked even if what would go into them is not known.
    OutputKeywords reader = new OutputKeywords(config, jobOverrides, files, places, warnings);
    OutputSettings output =
        reader.settings(
            blockers.attempt(parts::pdbRecords).orElse(List.of()),
            cell.orElse(PeriodicCell.open()),
            stages.orElse(List.of()),
            script.printed(planner));

    long seed = config.find("seed").map(ConfigSetting::whole).orElse(jobOverrides.defaultSeed());
    DynamicsSettings dynamics = RunKeywords.dynamics(config, seed);
    SystemState state = start.state(parts.positions(), velocities.get(), system.get(), dynamics);
    SteeringKeywords.warnIfWrapped(system.get(), state, warnings);
    Consumer<List<ScriptStage>> checkLater =
        later -> {
          ConditionKeywords.checkJob(config, cell, () -> later, repeated -> {});
          if (output.files() != null) {
            new OutputCheck(config, output.files()).apply(later);
          }
          blockers.requireNone(file.name());
        };
    return new LoadedJob(
        new Simulation(
            system.get(),
            nonbonded.get(),
            dynamics,
            state,
            reader.withoutIdleOutputs(stages.get()),
            output.schedule()),
        output,
        files.others(),
        files.startState(),
        onlyEvaluates() ? RunningScript.NONE : script.rest(planner, checkLater),
        script.outline(),
        () -> keywords.idle(config));
  }

  private boolean onlyEvaluates() {
    return jobOverrides.lastStep().equals(OptionalInt.of(0));
  }

  private NonbondedSettings nonbonded(PeriodicCell unitCell) {
    PmeSettings pme = PmeKeywords.read(config, unitCell);
    return RunKeywords.nonbonded(config, pme == null ? null : copies.pme(pme), warnings);
  }

  private List<ScriptStage> knownStages(StagePlanner planner) {
    List<ScriptStage> stages = new ArrayList<>(planner.first(script.outline()));
    stages.addAll(planner.finalOutput());
    return stages;
  }
}
