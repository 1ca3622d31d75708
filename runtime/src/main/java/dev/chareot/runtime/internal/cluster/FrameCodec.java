package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Encodes the frames that JVMs exchange. Each starts with its kind, the epoch and a number.
 * Greetings and refusals continue in plain text, so that any two releases can tell that they
 * differ.
 */
final class FrameCodec {
  static final int HEADER_BYTES = 1 + 2 * Integer.BYTES;

  /**
   * A follower's first frame. Its number is the workers on offer, and its text is the digest of the
   * runtime's code.
   */
  static final byte GREETING = 0;

  /** The leader's last frame to a JVM. Its number is {@link #BAD_INPUT} or 0. */
  static final byte REFUSAL = 1;

  /** Marks the refusal of a JVM that cannot have the nodes which it claims, or cannot stand by. */
  static final int BAD_INPUT = 1;

  static final byte CONTROL = 2;

  /** A frame of envelopes. Its number is the worker that they are for. */
  static final byte BATCH = 3;

  private final PortableCodec codec =
      PortableCodec.forWire(new SerializerRegistry(ControlMessage.class));

  static byte kindOf(byte[] frame) {
    return frame.length < HEADER_BYTES ? -1 : frame[0];
  }

  static int epochOf(byte[] frame) {
    return ByteBuffer.wrap(frame).getInt(1);
  }

  static int numberOf(byte[] frame) {
    return ByteBuffer.wrap(frame).getInt(1 + Integer.BYTES);
  }

  static String textOf(byte[] frame) {
    return new String(frame, HEADER_BYTES, frame.length - HEADER_BYTES, StandardCharsets.UTF_8);
  }

  static byte[] ofText(byte kind, int number, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    byte[] frame =
        ByteBuffer.allocate(HEADER_BYTES + bytes.length).put(HEADER_BYTES, bytes).array();
    return headed(frame, kind, 0, number);
  }

  static byte[] headed(byte[] frame, byte kind, int epoch, int number) {
    return ByteBuffer.wrap(frame).put(kind).putInt(epoch).putInt(number).array();
  }

  synchronized byte[] of(int epoch, ControlMessage control) {
    codec.begin(HEADER_BYTES);
    codec.append(control);
    return headed(codec.finish(), CONTROL, epoch, 0);
  }

  synchronized ControlMessage controlOf(byte[] frame) {
    return codec.readAll(frame, HEADER_BYTES, ControlMessage.class).get(0);
  }
}
