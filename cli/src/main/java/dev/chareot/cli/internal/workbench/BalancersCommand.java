package dev.chareot.cli.internal.workbench;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.cli.internal.console.ClassPathFlag;
import dev.chareot.cli.internal.console.ConsoleStreams;
import dev.chareot.cli.internal.console.HelpFlag;
import dev.chareot.cli.internal.console.Subcommand;
import dev.chareot.runtime.BadInputException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lists the strategies, one on each line with its name first. */
@Command(
    name = "balancers",
    description = "List the balancers.",
    footer = "  chareot balancers --class-path mine.jar")
public final class BalancersCommand implements Subcommand {
  @Mixin ClassPathFlag classPath = new ClassPathFlag();
  @Mixin HelpFlag help = new HelpFlag();

  @Override
  public void run(ConsoleStreams streams) {
    for (Balancer balancer : find()) {
      Set<String> keys = new TreeSet<>(balancer.options());
      String options = keys.isEmpty() ? "" : " (options: " + String.join(", ", keys) + ")";
      streams.out().printf("%-12s %s%s%n", balancer.name(), balancer.description(), options);
    }
  }

  private List<Balancer> find() {
    try {
      return Balancers.all(classPath.loader());
    } catch (IllegalArgumentException unloadable) {
      throw new BadInputException(String.valueOf(unloadable.getMessage()));
    }
  }
}
