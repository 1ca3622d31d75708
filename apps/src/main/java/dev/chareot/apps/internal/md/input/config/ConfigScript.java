package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.tcl.TclCommandHandler;
import dev.chareot.apps.internal.md.input.text.Blockers;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The commands that NAMD adds to Tcl. Collects a script's settings and its stage commands. */
public final class ConfigScript implements TclCommandHandler {
  static final String RUN = "run";
  static final String MINIMIZE = "minimize";
  static final String REINITVELS = "reinitvels";
  static final String RESCALEVELS = "rescalevels";
  static final String OUTPUT = "output";
  static final Set<String> STAGES = Set.of(RUN, MINIMIZE, REINITVELS, RESCALEVELS, OUTPUT);

  private static final String FIRST_STEP = "firsttimestep";

  /** A script sees one processor, so that the job is the same on any machine. */
  private static final Map<String, String> CONSTANTS =
      Map.of(
          "numpes",
          "1",
          "numnodes",
          "1",
          "numphysicalnodes",
          "1",
          "numreplicas",
          "1",
          "myreplica",
          "0");

  private static final List<String> UNSUPPORTED =
      KeywordLookup.names(
          """
          reinitatoms checkpoint revert checkpointstore checkpointload checkpointswap checkpointfree
          measure move moveallby coorfile python stdout dumpbench consforceconfig reloadcharges
          replicaeval replicayield replicasendrecv replicasend replicarecv replicabarrier
          replicaatomsendrecv replicaatomsend replicaatomrecv replicadcdfile""");

  private final Function<ConfigSetting, TextFile> files;
  private final List<ConfigSetting> settings = new ArrayList<>();
  private final List<ConfigSetting> stageCommands = new ArrayList<>();
  private final Map<String, ConfigSetting> latest = new HashMap<>();
  private final List<ConfigSetting> overrides = new ArrayList<>();
  private final ConfigFaults faults = new ConfigFaults();
  private final Map<Integer, List<String>> printed = new HashMap<>();
  private int stages;
  private int runs;

  /** Whether NAMD would have set the simulation up, although no stage may have been asked for. */
  private boolean hasStarted;

  /**
   * Starts with no settings.
   *
   * @param files opens the files of {@code source} commands
   * @param overrides each {@code KEY=VALUE}, which a script gets when it asks for that keyword
   */
  public ConfigScript(Function<ConfigSetting, TextFile> files, List<String> overrides) {
    this.files = files;
    overrides.forEach(this::addOverride);
  }

  private void addOverride(String override) {
    InputLine line = new InputLine("--set " + override, 0, override);
    String[] parts = override.split("=", 2);
    String keyword = parts[0].strip();
    if (parts.length < 2 || keyword.isEmpty()) {
      faults.blockers().add(line.refuse("expected KEY=VALUE"));
    } else if (KeywordLookup.isKnown(keyword)) {
      overrides.add(new ConfigSetting(keyword, parts[1].strip(), line));
    } else {
      faults.unknownKeyword(keyword, line);
    }
  }

  List<ConfigSetting> overrides() {
    return overrides;
  }

  /** Refuses the job if this reading of its script has met a command that is not supported. */
  void requireNoFault() {
    faults.blockers().requireNone("the rest of the script");
  }

  /** All that is known to be wrong with the job. */
  public Blockers blockers() {
    return faults.blockers();
  }

  ConfigFaults faults() {
    return faults;
  }

  /** Takes note of the error that has ended the reading of the script. */
  public void stopAt(BadInputException error) {
    faults.stopAt(error, stages == 0);
  }

  /** The keywords before the first stage. */
  List<ConfigSetting> settings() {
    return settings;
  }

  /** The stages, and the keywords between them. */
  List<ConfigSetting> stageCommands() {
    return stageCommands;
  }

  /**
   * What the script prints once it has asked for so many runs and minimisations, with a line for
   * each keyword that it sets between stages.
   */
  public List<String> printedAfter(int runsBefore) {
    return printed.getOrDefault(runsBefore, List.of());
  }

  private void print(String text) {
    printed.computeIfAbsent(runs, none -> new ArrayList<>()).add(text);
  }

  @Override
  public int stages() {
    return stages;
  }

  @Override
  public boolean knows(String name) {
    String key = ConfigSetting.fold(name);
    return STAGES.contains(key) || key.equals("print") || KeywordLookup.isKnown(key);
  }

  @Override
  public Optional<String> command(String name, List<String> arguments, InputLine line) {
    String key = ConfigSetting.fold(name);
    String value = String.join(" ", arguments).strip();
    if (CONSTANTS.containsKey(key)) {
      return Optional.of(CONSTANTS.get(key));
    }
    return switch (key) {
      case "print" -> {
        print(value);
        yield Optional.of("");
      }
      case "startup" -> {
        hasStarted = true;
        yield Optional.of("");
      }
      case "abort" -> throw line.refuse("the script aborts: " + value);
      case "else", "elseif" ->
          throw line.refuse("'" + key + "' must be on the line of the closing brace before it");
      case "isset" -> Optional.of(current(value, line).isPresent() ? "1" : "0");
      case "istrue" ->
          Optional.of(current(value, line).filter(ConfigSetting::flag).isPresent() ? "1" : "0");
      case "param" ->
          arguments.isEmpty()
              ? Optional.empty()
              : keyword(arguments.get(0), arguments.subList(1, arguments.size()), line);
      default -> keyword(name, arguments, line);
    };
  }

  /** Sets or asks for a keyword, or adds a stage. An unknown name is listed, and passed over. */
  private Optional<String> keyword(String name, List<String> words, InputLine line) {
    String key = ConfigSetting.fold(name);
    boolean stage = STAGES.contains(key);
    if (!stage && !KeywordLookup.isKnown(key)) {
      if (UNSUPPORTED.contains(key)) {
        hasStarted = true;
        faults.unsupportedCommand(name, line);
      } else {
        faults.unknownKeyword(name, line);
      }
      return Optional.of("");
    }
    if (words.isEmpty() && !stage) {
      return key.equals(FIRST_STEP)
          ? Optional.of(step(line))
          : current(name, line).map(ConfigSetting::value);
    }
    ConfigSetting setting = new ConfigSetting(name, String.join(" ", words).strip(), line);
    if (hasStarted
        && !stage
        && stages == 0
        && KeywordLookup.of(key).is(NamdKeyword.Trait.CHANGEABLE)) {
      settings.removeIf(earlier -> earlier.key().equals(key));
    }
    (stage || !stageCommands.isEmpty() ? stageCommands : settings).add(setting);
    latest.put(setting.key(), setting);
    if (!stage && stages > 0 && !isOverridden(setting.key())) {
      print("Setting parameter " + name + " to " + setting.value());
    }
    stages += stage ? 1 : 0;
    runs += key.equals(RUN) || key.equals(MINIMIZE) ? 1 : 0;
    return Optional.of("");
  }

  private boolean isOverridden(String key) {
    return overrides.stream().anyMatch(override -> override.key().equals(key));
  }

  private Optional<ConfigSetting> current(String keyword, InputLine line) {
    String key = new ConfigSetting(keyword, "", line).key();
    return overrides.stream()
        .filter(override -> override.key().equals(key))
        .reduce((earlier, later) -> later)
        .or(() -> Optional.ofNullable(latest.get(key)))
        .filter(setting -> !setting.value().isEmpty());
  }

  /** The step at which the next stage starts, which is what NAMD gives for firsttimestep. */
  private String step(InputLine line) {
    long step = current(FIRST_STEP, line).map(ConfigSetting::whole).orElse(0L);
    for (ConfigSetting command : stageCommands) {
      if (command.key().equals(FIRST_STEP) && !isOverridden(FIRST_STEP)) {
        step = command.whole();
      } else if (command.key().equals(RUN) || command.key().equals(MINIMIZE)) {
        String count = command.value().replaceFirst("^norepeat ", "");
        step += command.line().integer(count, command.keyword(), 0, Integer.MAX_VALUE);
      }
    }
    return Long.toString(step);
  }

  @Override
  public TextFile open(String name, InputLine line) {
    return files.apply(new ConfigSetting("source", name, line));
  }
}
