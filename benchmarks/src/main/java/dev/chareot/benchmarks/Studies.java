package dev.chareot.benchmarks;

import dev.chareot.benchmarks.internal.plot.SvgPlot;
import dev.chareot.benchmarks.internal.studies.CalibrationStudy;
import dev.chareot.benchmarks.internal.studies.InterconnectStudy;
import dev.chareot.benchmarks.internal.studies.MappingStudy;
import dev.chareot.benchmarks.internal.studies.RegistrationStudy;
import java.util.List;
import java.util.function.Consumer;

/** Creates the studies, which replay work measured on this host on modelled machines. */
public final class Studies {
  private Studies() {}

  /**
   * What a good mapping gains on Blue Gene/L and the Cray XT3.
   *
   * @param maxProcessors machines with more processors are left out
   * @throws IllegalArgumentException if that leaves no machine
   */
  public static Study mapping(int maxProcessors) {
    return MappingStudy.upTo(maxProcessors);
  }

  /** Latency, bandwidth and step times on four cluster networks. */
  public static Study interconnects() {
    return InterconnectStudy.study();
  }

  /** Step time and pinned memory under each way to register memory on InfiniBand. */
  public static Study registration() {
    return RegistrationStudy.study();
  }

  /**
   * Fits a machine file to this host, and compares its predictions with real runs.
   *
   * @param machineFile receives the file's text as soon as it is fitted
   * @param warnings receives a message if the host was too busy for a good fit
   */
  public static Study calibration(Consumer<String> machineFile, Consumer<String> warnings) {
    return CalibrationStudy.study(machineFile, warnings);
  }

  /** The text of an SVG image with a chart for each table. Labels must hold no XML markup. */
  public static String plot(List<ResultTable> tables) {
    return SvgPlot.of(tables);
  }
}
