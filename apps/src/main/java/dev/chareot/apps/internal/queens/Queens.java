package dev.chareot.apps.internal.queens;

import dev.chareot.apps.internal.arguments.Arguments;
import dev.chareot.runtime.Group;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.TypeTag;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Counts the ways to place N queens, or finds the first way by branch and bound. */
@TypeTag("queens")
public final class Queens implements Program<Record> {
  /** The number of solutions. */
  record Count(int size, long solutions) {}

  /** The first solution, as each row's column from 0; empty if there is none. */
  record First(int size, List<Integer> columns) {}

  @Command(
      description = "Count the ways to place N queens so that none attacks another.",
      footer = "  chareot run queens --size 14")
  static final class Options {
    @Option(names = "--size", paramLabel = "N", description = "The board's side (default: 12).")
    int size = 12;

    @Option(
        names = "--grain",
        paramLabel = "ROWS",
        description = "Rows in which each queen starts a new chare (default: 3).")
    int grain = 3;

    @Option(names = "--first", description = "Find the first solution in order of columns.")
    boolean first;
  }

  /** For the command line. */
  public Queens() {}

  @Override
  public Record run(Job job) {
    Options options = Arguments.parse(new Options(), job.arguments());
    Arguments.requireRange("--size", options.size, 1, Board.MAX_SIZE);
    Arguments.requireRange("--grain", options.grain, 0, Board.MAX_RANKED_ROWS);
    Arguments.requireNoSteps(job);
    Board empty = Board.empty(options.size);
    int grain = Math.min(options.grain, options.size);
    return options.first ? findFirst(job, empty, grain) : count(job, empty, grain);
  }

  @Override
  public String help() {
    return Arguments.help(new Options());
  }

  private static Count count(Job job, Board empty, int grain) {
    Group<Tally> tallies = job.createGroup(Tally.class, processor -> new TallyChare());
    job.spawn(Branch.class, new CountingChare(empty, grain, tallies));
    job.awaitQuiescence();
    long solutions = job.await(job.<Long>ask(tallies.all()::report));
    job.out().printf("%d queens: %d solutions%n", empty.size(), solutions);
    return new Count(empty.size(), solutions);
  }

  private static First findFirst(Job job, Board empty, int grain) {
    Group<Bound> bounds = job.createJvmGroup(Bound.class, jvm -> new BoundChare());
    job.spawn(Branch.class, new SeekingChare(empty, grain, bounds));
    job.awaitQuiescence();
    Solution best = job.await(job.<Solution>ask(bounds.at(0)::report));
    List<Integer> columns = IntStream.of(best.columns()).boxed().toList();
    job.out().printf("%d queens: %s%n", empty.size(), columns.isEmpty() ? "no solution" : columns);
    return new First(empty.size(), columns);
  }
}
