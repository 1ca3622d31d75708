package dev.chareot.runtime.internal.assembly;

/** How many collections and read-only values the program has made by some moment. */
public record DefinitionCount(int collections, int readOnlyValues) {
  public static DefinitionCount of(RunContext run) {
    return new DefinitionCount(run.registry().declared().size(), run.readOnlyValues().count());
  }
}
