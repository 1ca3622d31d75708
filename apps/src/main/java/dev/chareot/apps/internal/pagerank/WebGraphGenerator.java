package dev.chareot.apps.internal.pagerank;

import dev.chareot.apps.internal.arguments.ArgumentParser;
import dev.chareot.runtime.BadInputException;
import java.util.SplittableRandom;

/**
 * Generates a graph in which most links go to nearby pages, and the rest favour a few pages with
 * low numbers.
 */
final class WebGraphGenerator {
  private static final int MAX_LINKS_PER_PAGE = 16;
  private static final double NEAR_SHARE = 0.9;
  private static final int NEAR_PAGES = 500;
  private static final double POPULARITY_EXPONENT = 8;

  private WebGraphGenerator() {}

  static WebGraph of(int pages, long seed) {
    ArgumentParser.requireRange("--pages", pages, 1, Integer.MAX_VALUE);
    if (!WebGraph.fits(pages, pages * (MAX_LINKS_PER_PAGE / 2.0))) {
      throw new BadInputException("--pages " + pages + " is more than the heap can hold");
    }
    SplittableRandom random = new SplittableRandom(seed);
    WebGraph.Builder graph = new WebGraph.Builder();
    for (int page = 0; page < pages; page++) {
      for (int left = random.nextInt(MAX_LINKS_PER_PAGE + 1); left > 0; left--) {
        graph.link(page, target(page, pages, random), 1);
      }
    }
    return graph.build(pages);
  }

  private static int target(int page, int pages, SplittableRandom random) {
    return random.nextDouble() < NEAR_SHARE
        ? Math.floorMod(page + random.nextInt(-NEAR_PAGES, NEAR_PAGES + 1), pages)
        : (int) (pages * StrictMath.pow(random.nextDouble(), POPULARITY_EXPONENT));
  }
}
