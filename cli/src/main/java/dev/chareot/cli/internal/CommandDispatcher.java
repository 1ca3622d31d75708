package dev.chareot.cli.internal;

import dev.chareot.balancers.files.MatrixMarket;
import dev.chareot.cli.internal.bench.BenchCommand;
import dev.chareot.cli.internal.cluster.KeysCommand;
import dev.chareot.cli.internal.console.CommandFailure;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.EnumConverter;
import dev.chareot.cli.internal.console.FlagParsers;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.cli.internal.machines.MachinesCommand;
import dev.chareot.cli.internal.machines.SimulateCommand;
import dev.chareot.cli.internal.run.JoinCommand;
import dev.chareot.cli.internal.run.RunCommand;
import dev.chareot.cli.internal.workbench.BalancersCommand;
import dev.chareot.cli.internal.workbench.CompareCommand;
import dev.chareot.cli.internal.workbench.MapCommand;
import dev.chareot.cli.internal.workbench.MappingFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Reads a command line, runs its command and turns the outcome into an exit status. */
@Command(
    name = "chareot",
    description = "Runs programs of migratable actors, balanced on a modelled machine.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "  chareot run md --machine torus:4x4x4",
      "  chareot map mesh.graph --machine torus:8x8x8",
      "  chareot run stencil --help"
    })
public final class CommandDispatcher {
  private static final int HELP_WIDTH = 100;
  private static final int HELP_OPTION_WIDTH = 30;

  @Mixin HelpFlag help = new HelpFlag();

  @Option(names = "--version", description = "Show the versions of Chareot and Java.")
  boolean version;

  private CommandDispatcher() {}

  /** Runs one command and returns its exit status. */
  public static int execute(ConsoleStreams streams, String... arguments) {
    try {
      return dispatch(streams, parser(arguments), arguments);
    } catch (Exception | Error thrown) {
      CommandFailure failure = CommandFailure.of(thrown);
      streams.err().println(CommandFailure.PREFIX + failure.message());
      return failure.status();
    } finally {
      streams.out().flush();
    }
  }

  private static int dispatch(ConsoleStreams streams, CommandLine parser, String[] arguments) {
    CommandLine.ParseResult parsed = parser.parseArgs(spellOutHelp(arguments));
    if (parsed.hasMatchedOption("--version")) {
      streams.out().println(versions());
      return CommandLine.ExitCode.OK;
    }
    if (parsed.isUsageHelpRequested()) {
      streams.out().print(usage(parser));
      return CommandLine.ExitCode.OK;
    }
    if (!parsed.hasSubcommand()) {
      streams.err().print(usage(parser));
      return CommandLine.ExitCode.USAGE;
    }
    CommandLine chosen = parsed.subcommand().commandSpec().commandLine();
    Subcommand command = chosen.getCommand();
    if (chosen.isUsageHelpRequested()) {
      String more = command.moreHelp();
      streams.out().print(usage(chosen) + more);
    } else {
      command.run(streams);
    }
    return CommandLine.ExitCode.OK;
  }

  /** The help text of a command, whose footer holds its examples. */
  private static String usage(CommandLine command) {
    command.getCommandSpec().usageMessage().footerHeading("%nExamples:%n");
    return command.getUsageMessage();
  }

  private static String versions() {
    String chareot = CommandDispatcher.class.getPackage().getImplementationVersion();
    return "chareot %s, Java %s"
        .formatted(Objects.requireNonNullElse(chareot, "(not packaged)"), Runtime.version());
  }

  /**
   * Rewrites {@code -h} as {@code --help}. If {@code -h} were a real option, picocli would take a
   * program's {@code -height} for it.
   */
  private static String[] spellOutHelp(String[] arguments) {
    String[] words = arguments.clone();
    for (int word = 0; word < words.length && !words[word].equals("--"); word++) {
      words[word] = words[word].equals("-h") ? "--help" : words[word];
    }
    return words;
  }

  private static List<Subcommand> all() {
    return List.of(
        new RunCommand(),
        new JoinCommand(),
        new MapCommand(),
        new CompareCommand(),
        new SimulateCommand(),
        new BenchCommand(),
        new KeysCommand(),
        new BalancersCommand(),
        new MachinesCommand(),
        new CompletionCommand());
  }

  /**
   * The commands to give the parser: only the named one if possible, because reading every
   * command's flags would add a tenth of a second to each start.
   */
  private static List<Subcommand> commandsToParse(String[] arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    return all().stream()
        .filter(command -> command.getClass().getAnnotation(Command.class).name().equals(first))
        .filter(command -> !(command instanceof CompletionCommand))
        .findAny()
        .map(List::of)
        .orElseGet(CommandDispatcher::all);
  }

  /** A command's line in the overview, without its flags. */
  private static CommandLine entryFor(Subcommand command) {
    Command about = command.getClass().getAnnotation(Command.class);
    CommandSpec entry = CommandSpec.create().name(about.name());
    entry.usageMessage().description(about.description());
    return new CommandLine(entry);
  }

  private static CommandLine parserOf(Subcommand command) {
    // Arguments that `run` does not know are passed to the program unchanged.
    return FlagParsers.of(command, command instanceof RunCommand);
  }

  private static CommandLine parser(String[] arguments) {
    CommandLine root = new CommandLine(new CommandDispatcher());
    boolean onlyLists = Set.of("--help", "--version").containsAll(List.of(spellOutHelp(arguments)));
    commandsToParse(arguments)
        .forEach(command -> root.addSubcommand(onlyLists ? entryFor(command) : parserOf(command)));
    return root.registerConverter(MappingFormat.class, new EnumConverter<>(MappingFormat.class))
        .registerConverter(
            MatrixMarket.Values.class, new EnumConverter<>(MatrixMarket.Values.class))
        .setExpandAtFiles(false)
        .setUsageHelpWidth(HELP_WIDTH)
        .setUsageHelpLongOptionsMaxWidth(HELP_OPTION_WIDTH);
  }
}
