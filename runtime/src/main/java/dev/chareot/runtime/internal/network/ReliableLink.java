package dev.chareot.runtime.internal.network;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Reliable, ordered messages to and from one peer, over a wire that keeps order, but drops frames
 * when a connection breaks.
 *
 * <p>Frames are numbered, and kept until the peer's count of received frames, which rides on all
 * that it sends, has passed them. Only a window of them is under way, which bounds the sender's
 * buffers. No timer sends anything again, so a pause costs nothing: a receiver that sees a number
 * too high, in a frame or a heartbeat, reports the gap, and the sender goes back to it. The report
 * names the attempt in which the gap was seen, so each gap is answered once.
 *
 * <p>One thread owns a link.
 */
final class ReliableLink {
  static final int WINDOW_FRAMES = 512;
  static final int WINDOW_BYTES = 8 << 20;

  /**
   * A receiver with nothing to send acknowledges once the window divided by this is unacknowledged.
   */
  private static final int ACKNOWLEDGE_DIVISOR = 4;

  private final Peer self;
  private final Peer peer;
  private final Consumer<LinkFrame> wire;
  private final MessageReassembler reassembler = new MessageReassembler();

  private final ArrayDeque<MessageFragment> waiting = new ArrayDeque<>();
  private final ArrayDeque<List<MessageFragment>> inFlight = new ArrayDeque<>();
  private int bytesInFlight;
  private long acknowledged;
  private int attempt;

  private long received;
  private int gapAttempt = LinkFrame.NO_GAP;
  private int framesOwed;
  private int bytesOwed;

  private boolean sentLately;
  private int silentTicks;

  ReliableLink(Peer self, Peer peer, Consumer<LinkFrame> wire) {
    this.self = self;
    this.peer = peer;
    this.wire = wire;
  }

  Peer peer() {
    return peer;
  }

  /** Queues a message for the next {@link #flush}. */
  void add(MessageFragment message) {
    waiting.add(message);
  }

  /** Sends as much as the window allows. */
  void flush() {
    while (!waiting.isEmpty() && inFlight.size() < WINDOW_FRAMES && bytesInFlight < WINDOW_BYTES) {
      List<MessageFragment> payload = nextPayload();
      transmit(nextNumber(), payload);
      inFlight.add(payload);
      bytesInFlight += LinkFrame.payloadBytes(payload);
    }
  }

  /** Whether the peer has acknowledged everything. */
  boolean isDrained() {
    return waiting.isEmpty() && inFlight.isEmpty();
  }

  /** Takes a frame from the peer, and hands on the messages that it completes. */
  void receive(LinkFrame frame, BiConsumer<MessageFragment.Kind, byte[]> reader) {
    silentTicks = 0;
    release(frame.received());
    boolean newGap = frame.number() > received && gapAttempt != frame.attempt();
    if (newGap) {
      gapAttempt = frame.attempt();
    } else if (frame.number() == received && !frame.fragments().isEmpty()) {
      accept(frame.fragments(), reader);
    }
    if (frame.gapAttempt() == attempt) {
      retransmit();
    }
    flush();
    if (newGap
        || framesOwed >= WINDOW_FRAMES / ACKNOWLEDGE_DIVISOR
        || bytesOwed >= WINDOW_BYTES / ACKNOWLEDGE_DIVISOR) {
      sendHeartbeat();
    }
  }

  /** Sends a heartbeat, unless something else has gone out since the last call. */
  void keepAlive() {
    if (!sentLately) {
      sendHeartbeat();
    }
    sentLately = false;
  }

  /** Counts a tick, and returns how many have passed since the peer was heard. */
  int countSilence() {
    return ++silentTicks;
  }

  int silentTicks() {
    return silentTicks;
  }

  /** Sends a heartbeat, which tells the peer what has been sent and received. */
  void sendHeartbeat() {
    transmit(nextNumber(), List.of());
  }

  private long nextNumber() {
    return acknowledged + inFlight.size();
  }

  /**
   * Takes the fragments for the next frame. A message is split only if no frame could hold it, as
   * reassembling it costs a copy.
   */
  private List<MessageFragment> nextPayload() {
    List<MessageFragment> payload = new ArrayList<>();
    int room = LinkFrame.MAX_PAYLOAD_BYTES - MessageFragment.OVERHEAD_BYTES;
    while (!waiting.isEmpty() && waiting.element().length() <= room) {
      room -= waiting.element().frameBytes();
      payload.add(waiting.remove());
    }
    if (payload.isEmpty()) {
      MessageFragment tooLong = waiting.remove();
      payload.add(tooLong.first(room));
      waiting.addFirst(tooLong.after(room));
    }
    return payload;
  }

  private void release(long count) {
    while (acknowledged < count && !inFlight.isEmpty()) {
      bytesInFlight -= LinkFrame.payloadBytes(inFlight.remove());
      acknowledged++;
    }
  }

  private void retransmit() {
    attempt++;
    long number = acknowledged;
    for (List<MessageFragment> payload : inFlight) {
      transmit(number++, payload);
    }
  }

  private void accept(
      List<MessageFragment> fragments, BiConsumer<MessageFragment.Kind, byte[]> reader) {
    received++;
    gapAttempt = LinkFrame.NO_GAP;
    framesOwed++;
    bytesOwed += LinkFrame.payloadBytes(fragments);
    for (MessageFragment fragment : fragments) {
      byte[] message = reassembler.add(fragment);
      if (message != null) {
        deliver(fragment.kind(), message, reader);
      }
    }
  }

  /** The frame counts as received, so a reader's error must end the link as an exception does. */
  private static void deliver(
      MessageFragment.Kind kind, byte[] message, BiConsumer<MessageFragment.Kind, byte[]> reader) {
    try {
      reader.accept(kind, message);
    } catch (OutOfMemoryError fatal) {
      throw fatal;
    } catch (Error thrown) {
      throw new IllegalStateException(thrown.toString(), thrown);
    }
  }

  private void transmit(long number, List<MessageFragment> payload) {
    wire.accept(new LinkFrame(self, peer.uid(), number, attempt, received, gapAttempt, payload));
    framesOwed = 0;
    bytesOwed = 0;
    sentLately = true;
  }
}
