package dev.chareot.cli.internal;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;

/** The stencil, with a gauge and a counter. With the seed 13 it fails after its last step. */
final class PublishingProgram implements Program<Object> {
  static final String HOSTILE = "</script><b>\"\\<!--";
  static final String COMMAND =
      "run "
          + PublishingProgram.class.getName()
          + " --chares 6x4x4 --block 2 --hotspot --placement random --balancer greedy --workers 2"
          + " --load declared --balance-every 5";

  @Override
  public Object run(Job job) throws Exception {
    job.gauge("test.level", HOSTILE).set(2.5);
    job.counter("test.tally", "A tally").add(3);
    job.warn(HOSTILE);
    Object result = BundledPrograms.named("stencil").orElseThrow().run(job);
    if (job.seed() == 13) {
      throw new IllegalStateException(HOSTILE);
    }
    return result;
  }
}
