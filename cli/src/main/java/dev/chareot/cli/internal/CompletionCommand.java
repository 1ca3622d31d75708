package dev.chareot.cli.internal;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.cli.internal.balancing.BalancerLookup;
import dev.chareot.cli.internal.bench.BenchCommand;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.EnumConverter;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.machine.Machine;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

/** Prints a script that completes commands, flags and the names that they take. */
@Command(
    name = "completion",
    description = "Print the completion script for Bash and Zsh.",
    footer = "  source <(chareot completion)")
final class CompletionCommand implements Subcommand {
  private static final Pattern LISTED_FLAG = Pattern.compile("(?m)^ {1,8}(--[\\w-]+)");

  @Spec CommandSpec self = CommandSpec.create();

  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(ConsoleStreams streams) {
    CommandSpec root = CommandSpec.create().name(self.root().name());
    self.root()
        .subcommands()
        .forEach((name, command) -> root.addSubcommand(name, withCandidates(command)));
    streams.out().print(AutoComplete.bash(root.name(), new CommandLine(root)));
  }

  /**
   * Copies a command, adding the values that its flags can take. They are listed only here, because
   * listing them would slow the start of every other command.
   */
  private static CommandSpec withCandidates(CommandLine command) {
    CommandSpec copy = CommandSpec.create();
    for (OptionSpec flag : command.getCommandSpec().options()) {
      copy.addOption(
          OptionSpec.builder(flag.names())
              .type(flag.type())
              .paramLabel(flag.paramLabel())
              .completionCandidates(values(flag, flag.longestName()))
              .build());
    }
    if (command.getCommandName().equals("run")) {
      programFlags()
          .filter(flag -> copy.findOption(flag) == null)
          .forEach(flag -> copy.addOption(OptionSpec.builder(flag).build()));
    }
    for (PositionalParamSpec word : command.getCommandSpec().positionalParameters()) {
      copy.addPositional(
          PositionalParamSpec.builder()
              .index("0")
              .type(word.type())
              .paramLabel(word.paramLabel())
              .completionCandidates(values(word, command.getCommandName()))
              .build());
    }
    return copy;
  }

  /** The flags of the bundled programs, which {@code run} passes on. */
  private static Stream<String> programFlags() {
    return BundledPrograms.names().stream()
        .flatMap(name -> BundledPrograms.named(name).stream())
        .flatMap(program -> LISTED_FLAG.matcher(program.help()).results())
        .map(flag -> flag.group(1))
        .distinct();
  }

  private static @Nullable List<String> values(ArgSpec argument, String flagOrCommand) {
    if (argument.type().isEnum()) {
      return EnumConverter.spellings(argument.type());
    }
    return switch (flagOrCommand) {
      case "run" -> BundledPrograms.names();
      case "bench" -> BenchCommand.NAMES;
      case "machines", "--machine" -> Machine.presets();
      case "--balancer", "--balancers" ->
          BalancerLookup.all(CommandDispatcher.class.getClassLoader());
      default -> null;
    };
  }
}
