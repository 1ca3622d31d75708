package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.tcl.TclCommandHandler;
import dev.chareot.apps.internal.md.input.tcl.TclInterpreter;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a configuration file as a Tcl script, and collects its settings and its stage commands. */
final class ConfigScript implements TclCommandHandler {
  static final String RUN = "run";
  static final String MINIMIZE = "minimize";
  static final String REINITVELS = "reinitvels";
  static final String OUTPUT = "output";
  static final Set<String> STAGES = Set.of(RUN, MINIMIZE, REINITVELS, OUTPUT);

  private final Function<ConfigSetting, TextFile> files;
  private final Consumer<String> warnings;
  private final List<ConfigSetting> settings = new ArrayList<>();
  private final List<ConfigSetting> stageCommands = new ArrayList<>();

  ConfigScript(TextFile file, Function<ConfigSetting, TextFile> files, Consumer<String> warnings) {
    this.files = files;
    this.warnings = warnings;
    new TclInterpreter(this).run(file);
  }

  /** The keywords before the first stage. */
  List<ConfigSetting> settings() {
    return settings;
  }

  /** The stages, and the keywords between them. */
  List<ConfigSetting> stageCommands() {
    return stageCommands;
  }

  @Override
  public void command(String name, List<String> arguments, InputLine line) {
    String key = ConfigSetting.fold(name);
    String value = String.join(" ", arguments).strip();
    if (key.equals("print") || key.equals("puts")) {
      warnings.accept(line.place() + " says: " + value);
      return;
    }
    boolean stage = STAGES.contains(key);
    // An ignored keyword may have an empty value, as in "tclBCArgs {}".
    boolean ignored =
        !stage
            && KeywordLookup.requireKnown(name, line).treatment() == NamdKeyword.Treatment.IGNORED;
    if (ignored ? arguments.isEmpty() : value.isEmpty()) {
      throw line.refuse(name + " needs a value");
    }
    (stage || !stageCommands.isEmpty() ? stageCommands : settings)
        .add(new ConfigSetting(name, value, line));
  }

  @Override
  public TextFile open(String name, InputLine line) {
    return files.apply(new ConfigSetting("source", name, line));
  }
}
