package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.messaging.Invocation;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.graph.Unreadable;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.List;
import java.util.function.Consumer;

/** Turns one worker's envelopes into bytes for another JVM, and back. Its thread alone uses it. */
public final class Parcels {
  /** A batch is cut at this size, so that the receiver can start on it and credit can flow. */
  private static final int FULL_BYTES = 1 << 18;

  private final Worker worker;
  private final PortableCodec codec;

  public Parcels(Worker worker) {
    this.worker = worker;
    this.codec = worker.run().newWireCodec();
  }

  /** Hands over each parcel as it is made, with room for a header at its start. */
  public void pack(List<Envelope> batch, Consumer<byte[]> post) {
    for (int next = 0; next < batch.size(); ) {
      codec.begin(Frames.HEADER_BYTES);
      for (int size = Frames.HEADER_BYTES; size < FULL_BYTES && next < batch.size(); next++) {
        int before = size;
        size = codec.append(batch.get(next));
        countOut(batch.get(next), size - before);
      }
      byte[] parcel = codec.finish();
      worker.probe().exported(parcel.length);
      post.accept(parcel);
    }
  }

  private void countOut(Envelope envelope, int bytes) {
    if (envelope instanceof Payload payload) {
      worker.metering().countExport(bytes);
      Invocation multicast = payload.multicast();
      if (multicast != null) {
        multicast.leaveShared(worker.backlog());
      } else if (payload.backlogBytes() != Payload.NOT_COUNTED) {
        worker.backlog().release(payload.backlogBytes());
      }
    }
  }

  public List<Envelope> unpack(byte[] parcel) {
    List<Envelope> batch;
    try {
      batch = codec.readAll(parcel, Frames.HEADER_BYTES, Envelope.class);
    } catch (Unreadable refused) {
      throw new Abort("a message from another JVM was refused: " + refused.getMessage());
    }
    for (Envelope envelope : batch) {
      if (envelope instanceof Payload payload) {
        countIn(payload);
      }
    }
    return batch;
  }

  private void countIn(Payload payload) {
    Invocation multicast = payload.multicast();
    if (multicast != null) {
      multicast.enterShared(worker.backlog());
    } else if (payload.backlogBytes() != Payload.NOT_COUNTED) {
      worker.backlog().charge(payload.backlogBytes(), "a chare in this JVM");
    }
  }
}
