package dev.chareot.apps.internal.arguments;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Reads a program's arguments into an object whose fields carry picocli's annotations. */
public final class ArgumentParser {
  private static final int HELP_WIDTH = 100;
  private static final int HELP_OPTION_WIDTH = 30;

  private ArgumentParser() {}

  /**
   * Fills in the options and returns them.
   *
   * @throws BadInputException if an argument is unknown, missing or malformed
   */
  public static <T> T parse(T options, List<String> arguments) {
    try {
      parser(options).parseArgs(arguments.toArray(String[]::new));
      return options;
    } catch (ParameterException refused) {
      throw new BadInputException(String.valueOf(refused.getMessage()));
    }
  }

  /** The description, parameters, options and example, for {@link Program#help}. */
  public static String help(Object options) {
    CommandLine.Help help = parser(options).getHelp();
    return help.description()
        + help.parameterList()
        + help.optionList()
        + "\nExample:\n"
        + help.footer();
  }

  /**
   * The value of every option after parsing. It is the same whatever the order of the arguments,
   * and whether or not they spell out a default, so a restart can compare it.
   */
  public static List<String> values(Object options, List<String> arguments) {
    return parser(parse(options, arguments)).getCommandSpec().args().stream()
        .map(argument -> String.valueOf(argument.<Object>getValue()))
        .toList();
  }

  /** Refuses a flag's value unless it is within the bounds, which are inclusive. */
  public static void requireRange(String flag, int value, int least, int most) {
    if (value < least || value > most) {
      String range =
          most == Integer.MAX_VALUE ? least + " or more" : "from " + least + " to " + most;
      throw new BadInputException(flag + " must be " + range + ", not " + value);
    }
  }

  /** Refuses {@code --steps}, for a program that has none. */
  public static void requireNoSteps(Job job) {
    if (job.requestedSteps().isPresent()) {
      throw new BadInputException("this program has no steps, so it does not take --steps");
    }
  }

  private static CommandLine parser(Object options) {
    CommandLine parser = new CommandLine(options);
    parser
        .getCommandSpec()
        .usageMessage()
        .sortOptions(false)
        .width(HELP_WIDTH)
        .longOptionsMaxWidth(HELP_OPTION_WIDTH);
    return parser
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false);
  }
}
