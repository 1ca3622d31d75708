package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.bonded.HarmonicBonds;
import dev.chareot.apps.internal.md.input.config.ConditionKeywords;
import dev.chareot.apps.internal.md.input.config.ConfigScript;
import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.config.PmeKeywords;
import dev.chareot.apps.internal.md.input.config.RunKeywords;
import dev.chareot.apps.internal.md.input.config.StagePlanner;
import dev.chareot.apps.internal.md.input.forcefield.AtomTypes;
import dev.chareot.apps.internal.md.input.forcefield.ForceField;
import dev.chareot.apps.internal.md.input.forcefield.TermMatcher;
import dev.chareot.apps.internal.md.input.state.PdbFile;
import dev.chareot.apps.internal.md.input.structure.BondGraph;
import dev.chareot.apps.internal.md.input.structure.ExclusionPolicy;
import dev.chareot.apps.internal.md.input.structure.PsfReader;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.tcl.ScriptAccess;
import dev.chareot.apps.internal.md.input.tcl.ScriptRun;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.StageConditions;
import dev.chareot.apps.internal.md.system.SystemState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;

/** Builds a simulation from a configuration and the files that it names. */
final class JobAssembler {
  private final ScriptRun<ConfigScript> script;
  private final NamdConfig config;
  private final InputFiles files;
  private final JobOverrides jobOverrides;
  private final SystemReplication copies;
  private final Consumer<String> warnings;

  JobAssembler(
      TextFile file, InputFiles files, JobOverrides jobOverrides, Consumer<String> warnings) {
    ScriptAccess access =
        new ScriptAccess(
            files.folder(),
            Objects.requireNonNullElse(jobOverrides.outputFolder(), files.folder()),
            jobOverrides.allowsExec(),
            jobOverrides.restarted());
    this.script =
        new ScriptRun<>(file, access, () -> new ConfigScript(files::text, jobOverrides.keywords()));
    script.handler().printedEarly().forEach(warnings);
    if (!script.hasEnding()) {
      script.handler().printedLate().forEach(warnings);
    }
    this.config = NamdConfig.of(file, script.handler(), jobOverrides.keywords());
    this.files = files;
    this.jobOverrides = jobOverrides;
    this.copies = jobOverrides.replication();
    this.warnings = warnings;
  }

  LoadedJob assemble() {
    ExclusionPolicy policy = RunKeywords.exclusionPolicy(config);
    InitialStateReader start = new InitialStateReader(config, files, copies, warnings);
    PmeSettings pme = PmeKeywords.read(config, start.unitCell());
    NonbondedSettings nonbonded =
        RunKeywords.nonbonded(config, pme == null ? null : copies.pme(pme), warnings);
    PeriodicCell cell = copies.cell(start.unitCell());

    PsfStructure listed = PsfReader.read(files.text(config.required("structure")));
    ForceField forceField = forceField();
    PsfStructure unit = LonePairKeywords.resolve(config, listed, forceField);
    PdbFile coordinates = PdbFile.read(files.text(config.required("coordinates")), unit);
    coordinates.warnOfOtherNames(unit, warnings);
    double[] positions =
        LonePairKeywords.placed(unit, start.positions(unit, coordinates), start.unitCell());
    PsfStructure structure = copies.structure(unit, positions, start.unitCell());
    PerAtomKeywords columns = new PerAtomKeywords(config, files, unit, coordinates, copies);
    List<BondedTerms> extra =
        new ExtraBondKeywords(copies, positions, start.unitCell())
            .read(config, files, nonbonded, warnings);
    MolecularSystem system =
        system(
            structure,
            forceField,
            policy,
            cell,
            extra,
            columns.externalConstraints(start.unitCell()));

    Function<NamdConfig, StageConditions> conditions =
        now -> ConditionKeywords.read(now, cell, columns::damping, columns::coupling);
    List<ScriptStage> stages =
        StagePlanner.of(config, jobOverrides.lastStep(), conditions, warnings);
    ConditionKeywords.checkJob(config, cell, stages, warnings);
    long seed = config.find("seed").map(ConfigSetting::whole).orElse(jobOverrides.defaultSeed());
    DynamicsSettings dynamics =
        RunKeywords.dynamics(config, seed, stages.stream().anyMatch(JobAssembler::hasPiston));
    SystemState state = start.state(unit, positions, system, dynamics);
    SteeringKeywords.warnIfWrapped(system, state, warnings);
    OutputKeywords reader = new OutputKeywords(config, jobOverrides, files, warnings);
    OutputSettings output = reader.settings(coordinates.inColumns(unit), cell, stages);
    boolean reachesEnding =
        script.hasEnding()
            && !jobOverrides.lastStep().equals(OptionalInt.of(0))
            && steps(stages)
                >= steps(StagePlanner.of(config, OptionalInt.empty(), conditions, repeated -> {}));
    LoadedJob job =
        new LoadedJob(
            new Simulation(
                system, nonbonded, dynamics, state, reader.withOutputs(stages), output.schedule()),
            output,
            files.others(),
            files.startState(),
            reachesEnding ? this::finishScript : () -> {});
    script.requireIndependentStages(job::writes);
    return job;
  }

  private static int steps(List<ScriptStage> stages) {
    return stages.stream().mapToInt(ScriptStage::steps).sum();
  }

  private void finishScript() {
    script.finish().printedLate().forEach(warnings);
  }

  private static boolean hasPiston(ScriptStage stage) {
    return stage instanceof ScriptStage.Run run && run.conditions().piston() != null;
  }

  private ForceField forceField() {
    List<ConfigSetting> parameters = config.atLeastOne("parameters");
    boolean charmm = config.isOn("paraTypeCharmm");
    if (charmm && config.isOn("paraTypeXplor")) {
      throw config.required("paraTypeXplor").refuse("and paraTypeCharmm cannot both be on");
    }
    ForceField forceField = new ForceField(warnings);
    parameters.stream().map(files::text).forEach(charmm ? forceField::read : forceField::readXplor);
    return forceField;
  }

  private MolecularSystem system(
      PsfStructure structure,
      ForceField forceField,
      ExclusionPolicy policy,
      PeriodicCell cell,
      List<BondedTerms> extra,
      ExternalConstraints externalConstraints) {
    AtomTypes types = new AtomTypes(structure, forceField);
    TermMatcher matcher = new TermMatcher(structure, forceField, types);
    HarmonicBonds bonds = matcher.bonds();
    BondGraph graph = new BondGraph(structure, bonds.atoms());
    List<BondedTerms> bonded = new ArrayList<>(List.of(bonds));
    bonded.addAll(matcher.anglesAndTorsions());
    bonded.addAll(extra);
    bonded.removeIf(terms -> terms.count() == 0);
    return new MolecularSystem(
        types.atoms(),
        List.copyOf(bonded),
        graph.exclusions(policy),
        types.lennardJones(),
        graph.groupLeaders(),
        structure.lonePairs(),
        cell,
        externalConstraints);
  }
}
