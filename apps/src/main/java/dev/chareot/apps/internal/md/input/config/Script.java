package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.tcl.Host;
import dev.chareot.apps.internal.md.input.tcl.Interpreter;
import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a configuration file, which leaves its settings and the commands that make up the job. */
final class Script implements Host {
  static final String RUN = "run";
  static final String MINIMIZE = "minimize";
  static final String REINITVELS = "reinitvels";
  static final String OUTPUT = "output";
  static final Set<String> STAGES = Set.of(RUN, MINIMIZE, REINITVELS, OUTPUT);

  private final Function<Setting, TextFile> files;
  private final Consumer<String> warnings;
  private final List<Setting> settings = new ArrayList<>();
  private final List<Setting> sequel = new ArrayList<>();

  Script(TextFile file, Function<Setting, TextFile> files, Consumer<String> warnings) {
    this.files = files;
    this.warnings = warnings;
    new Interpreter(this).run(file);
  }

  /** The keywords before the first stage. */
  List<Setting> settings() {
    return settings;
  }

  /** The stages, and the keywords between them. */
  List<Setting> sequel() {
    return sequel;
  }

  @Override
  public void command(String name, List<String> arguments, Line line) {
    String key = Setting.fold(name);
    String value = String.join(" ", arguments).strip();
    if (key.equals("print") || key.equals("puts")) {
      warnings.accept(line.place() + " says: " + value);
      return;
    }
    boolean stage = STAGES.contains(key);
    // An idle keyword may have an empty word, as in "tclBCArgs {}".
    boolean idle =
        !stage && Keywords.requireKnown(name, line).treatment() == Keyword.Treatment.IGNORED;
    if (idle ? arguments.isEmpty() : value.isEmpty()) {
      throw line.refuse(name + " needs a value");
    }
    (stage || !sequel.isEmpty() ? sequel : settings).add(new Setting(name, value, line));
  }

  @Override
  public TextFile open(String name, Line line) {
    return files.apply(new Setting("source", name, line));
  }
}
