package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.bonded.Bonds;
import dev.chareot.apps.internal.md.input.config.ConditionSettings;
import dev.chareot.apps.internal.md.input.config.Config;
import dev.chareot.apps.internal.md.input.config.MeshSettings;
import dev.chareot.apps.internal.md.input.config.Plan;
import dev.chareot.apps.internal.md.input.config.RunSettings;
import dev.chareot.apps.internal.md.input.config.Setting;
import dev.chareot.apps.internal.md.input.forcefield.AtomTypes;
import dev.chareot.apps.internal.md.input.forcefield.ForceField;
import dev.chareot.apps.internal.md.input.forcefield.TermMatcher;
import dev.chareot.apps.internal.md.input.state.Pdb;
import dev.chareot.apps.internal.md.input.structure.BondGraph;
import dev.chareot.apps.internal.md.input.structure.ExclusionPolicy;
import dev.chareot.apps.internal.md.input.structure.PsfReader;
import dev.chareot.apps.internal.md.input.structure.Structure;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.Anchors;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PmeSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.Stage;
import dev.chareot.apps.internal.md.system.State;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Puts a configuration and its files together. */
final class Job {
  private final Config config;
  private final InputFiles files;
  private final Request request;
  private final Replication copies;
  private final Consumer<String> warnings;

  Job(TextFile file, InputFiles files, Request request, Consumer<String> warnings) {
    this.config = Config.of(file, files::text, request.overrides(), warnings);
    this.files = files;
    this.request = request;
    this.copies = request.replication();
    this.warnings = warnings;
  }

  Setup assemble() {
    ExclusionPolicy policy = RunSettings.exclusionPolicy(config);
    StartReader start = new StartReader(config, files, copies, warnings);
    PmeSettings pme = MeshSettings.read(config, start.unitCell());
    NonbondedSettings nonbonded =
        RunSettings.nonbonded(config, pme == null ? null : copies.pme(pme), warnings);
    Cell cell = copies.cell(start.unitCell());

    Structure unit = PsfReader.read(files.text(config.required("structure")));
    Pdb coordinates = Pdb.read(files.text(config.required("coordinates")), unit);
    coordinates.warnOfOtherNames(unit, warnings);
    double[] positions = start.positions(unit, coordinates);
    Structure structure = copies.structure(unit, positions, start.unitCell());
    AtomColumns columns = new AtomColumns(config, files, unit, coordinates, copies);
    MolecularSystem system = system(structure, policy, cell, columns.anchors(start.unitCell()));

    List<Stage> stages =
        Plan.of(
            config,
            request.lastStep(),
            now -> ConditionSettings.read(now, cell, columns::damping),
            warnings);
    long seed = config.find("seed").map(Setting::whole).orElse(request.defaultSeed());
    DynamicsSettings dynamics =
        RunSettings.dynamics(config, seed, stages.stream().anyMatch(Job::hasPiston));
    State state = start.state(unit, positions, system, dynamics);
    OutputReader reader = new OutputReader(config, request, files, warnings);
    OutputSettings output = reader.settings(coordinates.inColumns(unit), cell, stages);
    return new Setup(
        new Simulation(
            system, nonbonded, dynamics, state, reader.withOutputs(stages), output.schedule()),
        output,
        files.others(),
        files.startState());
  }

  private static boolean hasPiston(Stage stage) {
    return stage instanceof Stage.Run run && run.conditions().piston() != null;
  }

  private ForceField forceField() {
    List<Setting> parameters = config.atLeastOne("parameters");
    if (!config.isOn("paraTypeCharmm")) {
      throw config.refuse(
          "'paraTypeCharmm on' is required; X-PLOR parameter files are not supported");
    }
    ForceField forceField = new ForceField(warnings);
    for (Setting file : parameters) {
      forceField.read(files.text(file));
    }
    return forceField;
  }

  private MolecularSystem system(
      Structure structure, ExclusionPolicy policy, Cell cell, Anchors anchors) {
    ForceField forceField = forceField();
    AtomTypes types = new AtomTypes(structure, forceField);
    TermMatcher matcher = new TermMatcher(structure, forceField, types);
    Bonds bonds = matcher.bonds();
    BondGraph graph = new BondGraph(structure, bonds.atoms());
    List<BondedTerms> bonded = new ArrayList<>(List.of(bonds));
    bonded.addAll(matcher.anglesAndTorsions());
    bonded.removeIf(terms -> terms.count() == 0);
    return new MolecularSystem(
        types.atoms(),
        List.copyOf(bonded),
        graph.exclusions(policy),
        types.lennardJones(),
        graph.groupLeaders(),
        cell,
        anchors);
  }
}
