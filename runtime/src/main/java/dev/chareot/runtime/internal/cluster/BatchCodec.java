package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.assembly.Worker;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Turns one worker's envelopes into bytes for another JVM, and back. Its thread alone uses it. */
public final class BatchCodec {
  /** A batch is cut at this size, so that the receiver can start on it and credit can flow. */
  private static final int FULL_BYTES = 1 << 18;

  private final Worker worker;
  private final PortableCodec codec;

  public BatchCodec(Worker worker) {
    this.worker = worker;
    this.codec = worker.run().newWireCodec();
  }

  /**
   * Serializes a batch into one or more frames, each with room for a header at its start, and hands
   * each over as it is made.
   */
  public void pack(List<Envelope<?>> batch, Consumer<byte[]> post) {
    for (int next = 0; next < batch.size(); ) {
      codec.begin(FrameCodec.HEADER_BYTES);
      for (int size = FrameCodec.HEADER_BYTES; size < FULL_BYTES && next < batch.size(); next++) {
        int before = size;
        size = codec.append(batch.get(next));
        countOut(batch.get(next), size - before);
      }
      byte[] frame = codec.finish();
      worker.sampler().exported(frame.length);
      post.accept(frame);
    }
  }

  private void countOut(Envelope<?> envelope, int bytes) {
    if (envelope instanceof Payload payload) {
      worker.loads().countExport(bytes);

      if (payload.isMulticast()) {
        requireNonNull(payload.invocation()).leaveShared(worker.backlog());
      } else if (payload.backlogBytes() != Payload.NOT_COUNTED) {
        worker.backlog().release(payload.backlogBytes());
      }
    }
  }

  public List<Envelope<?>> unpack(byte[] frame) {
    List<Envelope<?>> batch = new ArrayList<>();
    try {
      for (Envelope<?> envelope : codec.readAll(frame, FrameCodec.HEADER_BYTES, Envelope.class)) {
        batch.add(envelope);
      }
    } catch (UnreadableException refused) {
      throw new AbortException("a message from another JVM was refused: " + refused.getMessage());
    }
    for (Envelope<?> envelope : batch) {
      if (envelope instanceof Payload payload) {
        countIn(payload);
      }
    }
    return batch;
  }

  private void countIn(Payload payload) {

    if (payload.isMulticast()) {
      requireNonNull(payload.invocation()).enterShared(worker.backlog());
    } else if (payload.backlogBytes() != Payload.NOT_COUNTED) {
      worker.backlog().charge(payload.backlogBytes(), "a chare in this JVM");
    }
  }
}
