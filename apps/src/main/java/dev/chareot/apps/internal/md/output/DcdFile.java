package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.input.state.FileUnits;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A trajectory in CHARMM's DCD format, as NAMD writes it: little-endian Fortran records.
 *
 * <p>The header counts a frame only once it is written, so the file can be read at any time.
 */
final class DcdFile {
  private static final int CONTROL_WORDS = 20;
  private static final int INTERVAL_WORD = 2;
  private static final int TIMESTEP_WORD = 9;
  private static final int CHARMM_VERSION = 24;
  private static final String TITLE =
      "%-80s%-80s".formatted("REMARKS CREATED BY CHAREOT", "REMARKS");
  private static final int TITLE_LINES = 2;
  private static final int CELL_VALUES = 6;

  private final SafeFileWriter writer;
  private final double timestepFs;
  private int every;
  private int firstStep;
  private int frames;
  private AppendPosition end = AppendPosition.EMPTY;
  private byte[] header = {};

  @TypeTag("md.dcd-state")
  record Saved(
      @MemberTag(1) int firstStep,
      @MemberTag(2) int frames,
      @MemberTag(3) AppendPosition end,
      @MemberTag(4) byte[] header) {}

  DcdFile(SafeFileWriter writer, double timestepFs) {
    this.writer = writer;
    this.timestepFs = timestepFs;
  }

  Saved save() {
    return new Saved(firstStep, frames, end, header);
  }

  /** Ends the file, so that the next frame starts a new one and keeps this as a backup. */
  void close(FileSettings.Series series) {
    if (frames > 0) {
      writer.forget(List.of(series.path()));
    }
    frames = 0;
    end = AppendPosition.EMPTY;
  }

  void restore(Saved saved, FileSettings.Series series) {
    if (saved.end().truncate(series.path())) {
      firstStep = saved.firstStep();
      frames = saved.frames();
      end = saved.end();
      header = saved.header();
      // The control words follow the record's length and its name.
      every =
          ByteBuffer.wrap(header)
              .order(ByteOrder.LITTLE_ENDIAN)
              .getInt(Integer.BYTES * (2 + INTERVAL_WORD));
      SafeFileWriter.overwriteStart(series.path(), header);
    }
  }

  /**
   * Adds a frame. Either every frame has a cell or none has. The header keeps the first frame's
   * interval.
   */
  void append(FileSettings.Series series, int step, double[] vectors, @Nullable PeriodicCell cell) {
    int atoms = vectors.length / 3;
    if (frames == 0) {
      firstStep = step;
      every = series.every();
      header = header(atoms, cell != null);
      writer.replace(Map.of(series.path(), header));
      end = AppendPosition.EMPTY.after(header);
    }
    List<ByteBuffer> records = new ArrayList<>();
    if (cell != null) {
      records.add(cellRecord(cell));
    }
    for (int axis = 0; axis < 3; axis++) {
      ByteBuffer values = buffer(Float.BYTES * atoms);
      for (int atom = 0; atom < atoms; atom++) {
        values.putFloat((float) vectors[3 * atom + axis]);
      }
      records.add(values);
    }
    byte[] frame = framed(records);
    writer.append(series.path(), frame);
    frames++;
    end = end.after(frame);
    header = header(atoms, cell != null);
    SafeFileWriter.overwriteStart(series.path(), header);
  }

  private byte[] header(int atoms, boolean hasCell) {
    int[] words = new int[CONTROL_WORDS];
    words[0] = frames;
    words[1] = firstStep;
    words[INTERVAL_WORD] = every;
    words[3] = firstStep + (frames - 1) * every;
    words[TIMESTEP_WORD] = Float.floatToIntBits((float) (timestepFs / FileUnits.FS_PER_AKMA));
    words[TIMESTEP_WORD + 1] = hasCell ? 1 : 0;
    words[CONTROL_WORDS - 1] = CHARMM_VERSION;
    ByteBuffer control = buffer(Integer.BYTES * (1 + CONTROL_WORDS)).put(ascii("CORD"));
    control.asIntBuffer().put(words);
    ByteBuffer title = buffer(Integer.BYTES + TITLE.length()).putInt(TITLE_LINES).put(ascii(TITLE));
    return framed(List.of(control, title, buffer(Integer.BYTES).putInt(atoms)));
  }

  private static ByteBuffer cellRecord(PeriodicCell cell) {
    CellParameters shape = CellParameters.of(cell);
    return buffer(Double.BYTES * CELL_VALUES)
        .putDouble(shape.a())
        .putDouble(shape.cosGamma())
        .putDouble(shape.b())
        .putDouble(shape.cosBeta())
        .putDouble(shape.cosAlpha())
        .putDouble(shape.c());
  }

  /** Puts each record's length before and after it. */
  private static byte[] framed(List<ByteBuffer> records) {
    byte[] bytes =
        new byte[records.stream().mapToInt(one -> one.capacity() + 2 * Integer.BYTES).sum()];
    ByteBuffer all = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (ByteBuffer one : records) {
      all.putInt(one.capacity()).put(one.rewind()).putInt(one.capacity());
    }
    return bytes;
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }
}
