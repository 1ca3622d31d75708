package dev.chareot.runtime.internal.multilevel;

/** The strategy's mapping of one JVM's vertices of the coarsest graph. */
public final class CoarseMapping {
  final int[] processors;
  final ShownLoads shown;

  CoarseMapping(int[] processors, ShownLoads shown) {
    this.processors = processors;
    this.shown = shown;
  }
}
