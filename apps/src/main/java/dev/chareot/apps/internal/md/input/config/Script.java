package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the commands of a configuration file, which leaves a list of settings. */
final class Script {
  /** The command that starts the dynamics. It is kept as the last setting. */
  static final String RUN = "run";

  private static final Set<String> UNSUPPORTED_COMMANDS =
      Set.copyOf(
          Keywords.names(
              """
              if else elseif expr source for foreach while proc eval exec catch switch incr unset
              append lappend puts print cd open close file package return exit minimize startup
              reinitvels rescalevels reinitatoms output checkpoint revert measure move moveallby
              callback coorfile cv abort
              """));

  private final Map<String, String> variables = new HashMap<>();
  private final List<Setting> settings = new ArrayList<>();

  private Script() {}

  static List<Setting> settingsOf(TextFile file) {
    Script script = new Script();
    int index = 0;
    while (index < file.size()) {
      Line line = file.line(index++);
      while (line.text().endsWith("\\") && index < file.size()) {
        String start = line.text().substring(0, line.text().length() - 1);
        line = line.with(start + " " + file.line(index++).text());
      }
      TclWords words = new TclWords(line, script.variables);
      while (words.nextCommand()) {
        script.execute(words, line);
      }
    }
    return script.settings;
  }

  private void execute(TclWords words, Line line) {
    String name = words.name();
    String command = Setting.fold(name);
    if (UNSUPPORTED_COMMANDS.contains(command)) {
      throw line.refuse(
          "the command '" + name + "' is not supported; use keywords, 'set' and one final 'run'");
    }
    if (!settings.isEmpty() && settings.get(settings.size() - 1).key().equals(RUN)) {
      throw line.refuse(
          Line.quote(name) + " after 'run' is not supported; one 'run' must end the file");
    }
    if (command.equals("set")) {
      assign(words.arguments(), line);
      return;
    }
    if (!command.equals(RUN)) {
      Keywords.requireKnown(name, line);
    }
    String value = String.join(" ", words.arguments()).strip();
    if (value.isEmpty()) {
      throw line.refuse(name + " needs a value");
    }
    settings.add(new Setting(name, value, line));
  }

  private void assign(List<String> arguments, Line line) {
    if (arguments.size() != 2) {
      throw line.refuse("'set' needs a name and one value; quote a value that has spaces");
    }
    variables.put(arguments.get(0), arguments.get(1));
  }
}
