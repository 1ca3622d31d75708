package dev.chareot.apps.internal.md;

import java.util.List;
import java.util.stream.Stream;

/** Keywords for the sample job that several tests share. */
public final class SampleKeywords {
  /** The job of the golden checkpoint, which was taken at its step 10. */
  public static final List<String> GOLDEN_JOB =
      List.of(
          "cellBasisVector1=24 0 0",
          "cellBasisVector2=0 24 0",
          "cellBasisVector3=0 0 24",
          "PME=on",
          "PMEGridSpacing=1.5",
          "rigidBonds=all",
          "langevin=on",
          "langevinTemp=300",
          "langevinDamping=5",
          "outputEnergies=2",
          "outputName=job",
          "DCDfreq=3",
          "XSTfreq=4");

  private SampleKeywords() {}

  /** The golden job, with some keywords added or replaced. */
  static List<String> goldenJobWith(String... keywords) {
    return Stream.concat(GOLDEN_JOB.stream(), Stream.of(keywords)).toList();
  }
}
