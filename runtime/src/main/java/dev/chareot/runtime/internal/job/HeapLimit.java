package dev.chareot.runtime.internal.job;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.Roster;
import java.util.Locale;
import java.util.stream.IntStream;

/** Refuses a job whose share of one JVM would not fit that JVM's heap. */
final class HeapLimit {
  private static final double MEGABYTE = 1 << 20;

  private HeapLimit() {}

  static void require(Roster roster, double bytes, String what) {
    long own = IntStream.of(roster.workerOfProcessor()).filter(roster::isLocal).count();
    double share = bytes * (double) own / roster.processors();
    long heap = Runtime.getRuntime().maxMemory();
    if (share > (double) heap) {
      String need =
          own == roster.processors()
              ? ""
              : String.format(Locale.ROOT, ", %.0f MB of it in this JVM", share / MEGABYTE);
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s needs at least %.0f MB%s, and the heap has %.0f MB; make it smaller, add JVMs with --jvms or --wait-for, or raise -Xmx in JAVA_TOOL_OPTIONS",
              what,
              bytes / MEGABYTE,
              need,
              (double) heap / MEGABYTE));
    }
  }
}
