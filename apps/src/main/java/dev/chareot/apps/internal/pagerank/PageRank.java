package dev.chareot.apps.internal.pagerank;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.apps.internal.setup.LeaderItems;
import dev.chareot.apps.internal.setup.LeaderOnly;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.ChareArray;
import dev.chareot.runtime.InPlace;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.ReadOnly;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.TypeTag;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Ranks the pages of a weighted, directed graph. Each step is one power iteration. */
@TypeTag("pagerank")
public final class PageRank implements Program<PageRank.Result> {
  private static final int DEFAULT_STEPS = 100;
  private static final int DEFAULT_PAGES = 20_000;

  /** A link's source, its slot, its share of the rank and, at the most, a target of its own. */
  private static final long LINK_BYTES = 3 * Integer.BYTES + Double.BYTES;

  /**
   * The ranking.
   *
   * @param total the sum of all ranks, which is 1 but for rounding
   * @param change the sum over pages of how much the last step changed their ranks
   * @param top the best pages, best first
   */
  public record Result(int pages, int links, double total, double change, List<RankedPage> top) {}

  @Command(
      description = "PageRank by power iteration; 100 steps by default.",
      footer = "  chareot run pagerank web.mtx --top 20")
  static final class Options {
    @Parameters(
        arity = "0..1",
        paramLabel = "FILE.mtx",
        description = "A Matrix Market file; entry (i, j) is a link from page i to page j.")
    @Nullable Path file;

    @Option(
        names = "--pages",
        paramLabel = "N",
        description = "With no file, the size of the generated graph (default: 20000).")
    @Nullable Integer pages;

    @Option(
        names = "--chares",
        paramLabel = "N",
        description = "Runs of pages to cut the graph into (default: 64).")
    int chares = 64;

    @Option(
        names = "--damping",
        paramLabel = "D",
        description = "The chance of following a link (default: 0.85).")
    double damping = 0.85;

    @Option(names = "--top", paramLabel = "N", description = "Pages to list (default: 10).")
    int top = 10;
  }

  /** Creates the program, which takes its settings from the job's arguments. */
  public PageRank() {}

  @Override
  public Result run(Job job) throws Exception {
    Options options = ArgumentParser.parse(new Options(), job.arguments());
    ArgumentParser.requireRange("--chares", options.chares, 1, Integer.MAX_VALUE);
    ArgumentParser.requireRange("--top", options.top, 1, Integer.MAX_VALUE);
    if (!(options.damping >= 0 && options.damping <= 1)) {
      throw new BadInputException("--damping must be from 0 to 1, not " + options.damping);
    }
    Result result = rank(job, options);
    print(result, job.out());
    return result;
  }

  @Override
  public Object workload(List<String> arguments) {
    return ArgumentParser.values(new Options(), arguments);
  }

  @Override
  public String help() {
    return ArgumentParser.help(new Options());
  }

  private static WebGraph graph(Options options, Job job) {
    if (options.file == null) {
      return WebGraphGenerator.of(
          options.pages == null ? DEFAULT_PAGES : options.pages, job.seed());
    }
    if (options.pages != null) {
      throw new BadInputException("give a file or --pages, not both");
    }
    return WebGraphReader.read(job.input(options.file));
  }

  private static PagePartition partition(Options options, Job job) {
    WebGraph graph = graph(options, job);
    return new PagePartition(graph, Math.min(options.chares, graph.pages()));
  }

  private static Result rank(Job job, Options options) throws Exception {
    int steps = job.requestedSteps().orElse(DEFAULT_STEPS);
    LeaderOnly<PagePartition> partition = new LeaderOnly<>(() -> partition(options, job));
    PageLayout layout = job.fromLeader(PageLayout.class, () -> partition.get().layout());
    ReadOnly<PageBlockChare.IterationSettings> settings =
        job.readOnly(new PageBlockChare.IterationSettings(layout.pages(), options.damping, steps));
    job.planSteps(steps);
    ChareArray<PageBlock> pages =
        job.createArray(
            PageBlock.class,
            Shape.of(layout.parts()),
            InPlace.factory(
                part ->
                    new PageBlockChare(
                        settings,
                        layout.firstPage(part),
                        layout.size(part),
                        layout.senders()[part])));
    // An in-place factory would keep the whole graph in every JVM.
    LeaderItems<PagePartition.Part> parts =
        new LeaderItems<>(
            job,
            PagePartition.Part[].class,
            layout.parts(),
            LINK_BYTES * layout.links() + (long) Integer.BYTES * layout.pages(),
            part -> partition.get().part(part));
    job.createBoundArray(
        OutLinks.class,
        pages,
        index -> {
          PagePartition.Part part = parts.take(index);
          return new OutLinksChare(part.blocks(), part.danglingPages());
        });
    partition.release();
    job.awaitQuiescence();
    double total = job.await(job.<Double>ask(pages.all()::reportTotal));
    double change = job.await(job.<Double>ask(pages.all()::reportChange));
    List<RankedPage> top =
        job.await(job.<List<RankedPage>>ask(best -> pages.all().reportTop(options.top, best)));
    return new Result(layout.pages(), layout.links(), total, change, top);
  }

  private static void print(Result result, PrintStream out) {
    out.printf(
        "pagerank: %d pages, %d links; the last step changed ranks by %.3g in all%n",
        result.pages(), result.links(), result.change());
    out.printf("%10s  %s%n", "page", "rank");
    result.top().forEach(page -> out.printf("%10d  %.9f%n", page.page(), page.rank()));
  }
}
