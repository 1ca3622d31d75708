package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class TimelineFormatTest {
  private static final int VERSION_AT = 4;
  private static final int STEPS_AT = 12;
  private static final int TASK_COUNT_AT = 20;

  @Test
  void readsAndWritesVersion1() throws IOException {
    Timeline timeline = Timeline.read(new ByteArrayInputStream(golden()));

    Prediction step =
        Networks.with("mesh:3", "links.bandwidth=1 MB/s").predict(timeline, new int[] {0, 1, 2});
    assertThat(step.stepMs())
        .as("1 + 2 out + 2 + 2 back + 3 ms, over two steps")
        .isCloseTo(5, within(1e-9));
    assertThat(plain(written(sample()))).isEqualTo(plain(golden()));
  }

  @Test
  void refusesAFileThatIsCutOrChangedAnywhere() throws IOException {
    byte[] whole = golden();
    int gzipHeader = 10;
    for (int at = gzipHeader; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= (byte) 0xff;
      assertRefused(changed, "");
      assertRefused(Arrays.copyOf(whole, at), "");
    }
  }

  @Test
  void refusesALaterVersionAndAHugeCount() throws IOException {
    assertRefused(with(VERSION_AT, 2), "format 2");
    assertRefused(with(TASK_COUNT_AT, 2_000_000_000), "the limit");
  }

  @Test
  void refusesSoFewStepsThatOneWouldTakeForever() throws IOException {
    assertRefused(with(STEPS_AT, 0x00400000), "E-307 steps");
  }

  /** A multicast, and a reduction back, over two steps. */
  static Timeline sample() {
    Timeline.Builder timeline = Timeline.builder(3, 2);
    int first = timeline.task(0, 1e6);
    int out = timeline.message(1000, false);
    int back = timeline.message(2000, true);
    timeline.send(first, out);
    for (int vertex = 1; vertex <= 2; vertex++) {
      int task = timeline.task(vertex, vertex * 1e6);
      timeline.receive(task, out).send(task, back);
    }
    int last = timeline.task(0, 3e6);
    return timeline.order(first, last).receive(last, back).build();
  }

  private static byte[] written(Timeline timeline) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    timeline.write(bytes);
    return bytes.toByteArray();
  }

  private static byte[] with(int offset, int value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(ByteBuffer.wrap(plain(golden())).putInt(offset, value).array());
    }
    return bytes.toByteArray();
  }

  private static byte[] plain(byte[] zipped) throws IOException {
    return new GZIPInputStream(new ByteArrayInputStream(zipped)).readAllBytes();
  }

  private static byte[] golden() throws IOException {
    try (InputStream in = TimelineFormatTest.class.getResourceAsStream("version-1.timeline")) {
      return in.readAllBytes();
    }
  }

  private static void assertRefused(byte[] bytes, String cause) {
    assertThatThrownBy(() -> Timeline.read(new ByteArrayInputStream(bytes)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(cause);
  }
}
