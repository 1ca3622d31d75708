package dev.chareot.runtime.internal.network;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Reliable, ordered messages to and from one peer, over a wire that keeps order but drops frames.
 *
 * <p>Frames are numbered, and kept until the peer's count of received frames, which rides on all
 * that it sends, has passed them. Only a window of them is under way, so Artery's queue does not
 * overflow. No timer sends anything again, so a pause costs nothing: a receiver that sees a number
 * too high, in a frame or a heartbeat, reports the gap, and the sender goes back to it. The report
 * names the attempt in which the gap was seen, so each gap is answered once.
 *
 * <p>One thread owns a link.
 */
final class ReliableLink {
  static final int WINDOW_FRAMES = 512;
  static final int WINDOW_BYTES = 8 << 20;

  /** A receiver with nothing to say speaks up when this part of the window is used. */
  private static final int ACKNOWLEDGE_DIVISOR = 4;

  private final Peer self;
  private final Peer peer;
  private final Consumer<LinkFrame> wire;
  private final MessageReassembler assembly = new MessageReassembler();

  private final ArrayDeque<MessageFragment> waiting = new ArrayDeque<>();
  private final ArrayDeque<List<MessageFragment>> underWay = new ArrayDeque<>();
  private int bytesUnderWay;
  private long acknowledged;
  private int attempt;

  private long received;
  private int gapAttempt = LinkFrame.NO_GAP;
  private int framesOwed;
  private int bytesOwed;

  private boolean spokeThisTick;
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
    while (!waiting.isEmpty() && underWay.size() < WINDOW_FRAMES && bytesUnderWay < WINDOW_BYTES) {
      List<MessageFragment> load = nextLoad();
      transmit(nextNumber(), load);
      underWay.add(load);
      bytesUnderWay += LinkFrame.loadBytes(load);
    }
  }

  /** Whether the peer has acknowledged everything. */
  boolean isDrained() {
    return waiting.isEmpty() && underWay.isEmpty();
  }

  /** Takes a frame from the peer, and hands on the messages that it completes. */
  void receive(LinkFrame frame, BiConsumer<MessageFragment.Kind, byte[]> reader) {
    silentTicks = 0;
    release(frame.received());
    boolean newGap = frame.number() > received && gapAttempt != frame.attempt();
    if (newGap) {
      gapAttempt = frame.attempt();
    } else if (frame.number() == received && !frame.pieces().isEmpty()) {
      accept(frame.pieces(), reader);
    }
    if (frame.gapAttempt() == attempt) {
      goBack();
    }
    flush();
    if (newGap
        || framesOwed >= WINDOW_FRAMES / ACKNOWLEDGE_DIVISOR
        || bytesOwed >= WINDOW_BYTES / ACKNOWLEDGE_DIVISOR) {
      beat();
    }
  }

  /** Sends a heartbeat if nothing else went out, and returns the ticks since the peer was heard. */
  int tick() {
    if (!spokeThisTick) {
      beat();
    }
    spokeThisTick = false;
    return ++silentTicks;
  }

  int silentTicks() {
    return silentTicks;
  }

  /** Tells the peer what has been sent and received. */
  void beat() {
    transmit(nextNumber(), List.of());
  }

  private long nextNumber() {
    return acknowledged + underWay.size();
  }

  /** A message is cut only if no frame could hold it, as joining it up again costs a copy. */
  private List<MessageFragment> nextLoad() {
    List<MessageFragment> load = new ArrayList<>();
    int room = LinkFrame.MAX_LOAD_BYTES - MessageFragment.OVERHEAD_BYTES;
    while (!waiting.isEmpty() && waiting.element().length() <= room) {
      room -= waiting.element().frameBytes();
      load.add(waiting.remove());
    }
    if (load.isEmpty()) {
      MessageFragment tooLong = waiting.remove();
      load.add(tooLong.first(room));
      waiting.addFirst(tooLong.after(room));
    }
    return load;
  }

  private void release(long count) {
    while (acknowledged < count && !underWay.isEmpty()) {
      bytesUnderWay -= LinkFrame.loadBytes(underWay.remove());
      acknowledged++;
    }
  }

  private void goBack() {
    attempt++;
    long number = acknowledged;
    for (List<MessageFragment> load : underWay) {
      transmit(number++, load);
    }
  }

  private void accept(
      List<MessageFragment> pieces, BiConsumer<MessageFragment.Kind, byte[]> reader) {
    received++;
    gapAttempt = LinkFrame.NO_GAP;
    framesOwed++;
    bytesOwed += LinkFrame.loadBytes(pieces);
    for (MessageFragment piece : pieces) {
      byte[] message = assembly.add(piece);
      if (message != null) {
        reader.accept(piece.kind(), message);
      }
    }
  }

  private void transmit(long number, List<MessageFragment> load) {
    wire.accept(new LinkFrame(self, peer.uid(), number, attempt, received, gapAttempt, load));
    framesOwed = 0;
    bytesOwed = 0;
    spokeThisTick = true;
  }
}
