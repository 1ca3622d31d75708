package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import dev.chareot.runtime.internal.transport.BulkyAnswer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Deflates a bulky answer. Every worker's figures cross the links next to the leader while the
 * chares wait, and they are mostly small numbers in wide fields.
 */
final class BulkyAnswerSerializer extends TypeSerializer {
  private static final int BUFFER_BYTES = 1 << 14;

  /** A reader allocates at most this multiple of what it was sent. */
  private static final int MOST_RATIO = 64;

  /** Nesting would multiply that ratio. */
  private static final ThreadLocal<Boolean> READING = ThreadLocal.withInitial(() -> false);

  private final Supplier<PortableCodec> codecs;

  BulkyAnswerSerializer(Supplier<PortableCodec> codecs) {
    super(BulkyAnswer.class, Kind.LEAF);
    this.codecs = codecs;
  }

  @Override
  public void write(Object value, ObjectSink out) {
    byte[] plain = codecs.get().write(((BulkyAnswer) value).answer());
    byte[] deflated = deflate(plain);
    // Inflating ignores what follows the stream, so padding keeps to the ratio.
    byte[] padded =
        Arrays.copyOf(deflated, Math.max(deflated.length, plain.length / MOST_RATIO + 1));
    out.writeCount(padded.length);
    out.bytes().writeBytes(padded);
  }

  private static byte[] deflate(byte[] plain) {
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream stream = new DeflaterOutputStream(deflated, deflater, BUFFER_BYTES)) {
      stream.write(plain);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    } finally {
      deflater.end();
    }
    return deflated.toByteArray();
  }

  @Override
  public Object read(ObjectSource in) {
    if (READING.get()) {
      throw new UnreadableException("it has one compressed part within another");
    }
    byte[] deflated = in.bytes().readBytes(in.readLength(1));
    int mostBytes = (int) Math.min(Integer.MAX_VALUE, (long) MOST_RATIO * deflated.length);
    READING.set(true);
    try (InputStream stream = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
      return new BulkyAnswer(codecs.get().read(stream.readNBytes(mostBytes), Object.class));
    } catch (IOException garbled) {
      throw new UnreadableException("its compressed part is damaged");
    } finally {
      READING.remove();
    }
  }
}
