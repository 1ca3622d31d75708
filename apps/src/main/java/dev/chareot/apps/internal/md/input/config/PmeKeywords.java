package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PmeSettings;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the PME keywords, and chooses the grid as NAMD does. */
public final class PmeKeywords {
  /**
   * The largest spacing, in Å, of a grid whose size is given, unless {@code PMEGridSpacing} is
   * given too.
   */
  private static final double COARSEST = 1.5;

  private static final double DEFAULT_TOLERANCE = 1e-6;
  private static final int DEFAULT_ORDER = 4;

  private static final int MIN_POINTS = 5;
  private static final int MAX_POINTS = 1024;
  private static final List<String> SIZES = List.of("PMEGridSizeX", "PMEGridSizeY", "PMEGridSizeZ");

  private PmeKeywords() {}

  /** The settings, or null without PME. */
  public static @Nullable PmeSettings read(NamdConfig config, PeriodicCell cell) {
    if (!config.isOn("PME")) {
      return null;
    }
    if (cell.volume() == 0) {
      throw config.required("PME").refuse("needs a cell that is periodic in three directions");
    }
    int order = config.integer("PMEInterpOrder", DEFAULT_ORDER);
    List<Integer> grid =
        config
            .blockers()
            .each(
                List.of(0, 1, 2),
                index ->
                    points(
                        config,
                        SIZES.get(index),
                        cell.length()[index],
                        Math.max(order, MIN_POINTS)));
    return new PmeSettings(
        config.real("PMETolerance", DEFAULT_TOLERANCE),
        order,
        grid.stream().mapToInt(size -> size).toArray());
  }

  private static int points(NamdConfig config, String keyword, double length, int fewest) {
    Optional<ConfigSetting> spacing =
        config.find("PMEGridSpacing").filter(given -> given.real() > 0);
    if (config.integer(keyword, 0) > 0) {
      ConfigSetting size = config.required(keyword);
      int points = size.integer(fewest, MAX_POINTS);
      double coarsest = spacing.map(ConfigSetting::real).orElse(COARSEST);
      if (points * coarsest < length) {
        throw size.refuse(
            "%d is too small for a side of %s and PMEGridSpacing %s"
                .formatted(points, length, coarsest));
      }
      return points;
    }
    ConfigSetting given =
        spacing.orElseThrow(
            () -> config.required("PME").refuse("needs PMEGridSpacing, or PMEGridSizeX, Y and Z"));
    double least = Math.max(fewest, Math.ceil(length / given.real()));
    if (least > MAX_POINTS) {
      throw given.refuse("needs more than the limit of " + MAX_POINTS + " points along a side");
    }
    return IntStream.iterate((int) least, size -> size + 1)
        .filter(PmeKeywords::transformsWell)
        .findFirst()
        .orElseThrow();
  }

  /**
   * Whether a size suits the FFT: it is even, and besides 2 and 3 its factors are at most two 5s, a
   * 7 and an 11, with a further 2 for each of those.
   */
  private static boolean transformsWell(int size) {
    int rest = size;
    int spareTwos = Integer.numberOfTrailingZeros(size) - 1;
    for (int factor : new int[] {5, 5, 7, 11}) {
      if (rest % factor == 0) {
        rest /= factor;
        spareTwos--;
      }
    }
    while (rest % 3 == 0) {
      rest /= 3;
    }
    return spareTwos >= 0 && Integer.bitCount(rest) == 1;
  }
}
