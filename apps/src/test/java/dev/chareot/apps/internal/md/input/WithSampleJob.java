package dev.chareot.apps.internal.md.input;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test its own copy of the sample job. */
abstract class WithSampleJob {
  SampleJob job;

  @BeforeEach
  void copySample(@TempDir Path folder) {
    job = new SampleJob(folder);
  }
}
