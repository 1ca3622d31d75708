package dev.chareot.apps;

import dev.chareot.apps.internal.adaptive.AdaptiveAdvection;
import dev.chareot.apps.internal.cg.ConjugateGradients;
import dev.chareot.apps.internal.md.JobCheck;
import dev.chareot.apps.internal.md.MolecularDynamics;
import dev.chareot.apps.internal.pagerank.PageRank;
import dev.chareot.apps.internal.queens.Queens;
import dev.chareot.apps.internal.stencil.Stencil;
import dev.chareot.runtime.Program;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The programs that {@code chareot run} knows by name. */
public final class BundledPrograms {
  private static final Map<String, Supplier<Program<?>>> PROGRAMS =
      Map.ofEntries(
          Map.entry("adaptive", AdaptiveAdvection::new),
          Map.entry("cg", ConjugateGradients::new),
          Map.entry("md", MolecularDynamics::new),
          Map.entry("pagerank", PageRank::new),
          Map.entry("queens", Queens::new),
          Map.entry("stencil", Stencil::new));

  private BundledPrograms() {}

  /** The names, in alphabetical order. */
  public static List<String> names() {
    return PROGRAMS.keySet().stream().sorted().toList();
  }

  /** A new instance of the program with this name, if there is one. */
  public static Optional<Program<?>> named(String name) {
    return Optional.ofNullable(PROGRAMS.get(name)).map(Supplier::get);
  }

  /**
   * The program to run in the place of a bundled one, if the arguments only ask for a check of its
   * input. It creates no chares and writes no files.
   */
  public static Optional<Program<?>> checker(String name, List<String> arguments) {
    return name.equals("md") && JobCheck.isAskedFor(arguments)
        ? Optional.of(new JobCheck())
        : Optional.empty();
  }
}
