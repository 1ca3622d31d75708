package dev.chareot.apps.internal.queens;

import dev.chareot.apps.internal.arguments.ArgumentParser;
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

  /** Creates the program, which takes its settings from the job's arguments. */
  public Queens() {}

  @Override
  public Record run(Job job) {
    Options options = ArgumentParser.parse(new Options(), job.arguments());
    ArgumentParser.requireRange("--size", options.size, 1, PartialBoard.MAX_SIZE);
    ArgumentParser.requireRange("--grain", options.grain, 0, PartialBoard.MAX_RANKED_ROWS);
    ArgumentParser.requireNoSteps(job);
    PartialBoard empty = PartialBoard.empty(options.size);
    int grain = Math.min(options.grain, options.size);
    return options.first ? findFirst(job, empty, grain) : count(job, empty, grain);
  }

  @Override
  public String help() {
    return ArgumentParser.help(new Options());
  }

  private static Count count(Job job, PartialBoard empty, int grain) {
    Group<SolutionCounter> counters =
        job.createGroup(SolutionCounter.class, processor -> new SolutionCounterChare());
    job.spawn(SearchBranch.class, new SolutionCountChare(empty, grain, counters));
    job.awaitQuiescence();
    long solutions = job.await(job.<Long>ask(counters.all()::report));
    job.out().printf("%d queens: %d solutions%n", empty.size(), solutions);
    return new Count(empty.size(), solutions);
  }

  private static First findFirst(Job job, PartialBoard empty, int grain) {
    Group<BestSolution> bounds =
        job.createJvmGroup(BestSolution.class, jvm -> new BestSolutionChare());
    job.spawn(SearchBranch.class, new FirstSolutionChare(empty, grain, bounds));
    job.awaitQuiescence();
    RankedSolution best = job.await(job.<RankedSolution>ask(bounds.at(0)::report));
    List<Integer> columns = IntStream.of(best.columns()).boxed().toList();
    job.out().printf("%d queens: %s%n", empty.size(), columns.isEmpty() ? "no solution" : columns);
    return new First(empty.size(), columns);
  }
}
