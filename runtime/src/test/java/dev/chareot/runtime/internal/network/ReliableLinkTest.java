package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReliableLinkTest {
  private static final Peer HERE = new Peer("127.0.0.1", 1, 1);
  private static final Peer THERE = new Peer("127.0.0.1", 2, 2);

  private final Queue<LinkFrame> outward = new ArrayDeque<>();
  private final Queue<LinkFrame> back = new ArrayDeque<>();
  private final ReliableLink sender = new ReliableLink(HERE, THERE, outward::add);
  private final ReliableLink receiver = new ReliableLink(THERE, HERE, back::add);
  private final List<byte[]> received = new ArrayList<>();

  @Property(tries = 20, seed = "1")
  void everyMessageArrivesOnceAndInOrderThoughFramesAreDropped(@ForAll long seed) {
    received.clear();
    Random random = new Random(seed);
    List<byte[]> sent = new ArrayList<>();
    for (int turn = 0; turn < 100_000 && (sent.size() < 50 || !sender.isDrained()); turn++) {
      switch (random.nextInt(10)) {
        case 0 -> sender.keepAlive();
        case 1 -> receiver.keepAlive();
        case 2, 3, 4 -> carry(back, sender, random);
        case 5 -> {
          if (sent.size() < 50) {
            sent.add(send(random));
          }
        }
        default -> carry(outward, receiver, random);
      }
    }

    assertThat(sender.isDrained()).isTrue();
    assertThat(Arrays.deepEquals(received.toArray(), sent.toArray())).isTrue();
  }

  @Example
  void aPausedReceiverIsSentOneWindowAndNothingTwice() {
    sender.add(
        MessageFragment.whole(MessageFragment.Kind.DATA, new byte[3 * ReliableLink.WINDOW_BYTES]));
    sender.flush();
    for (int tick = 0; tick < 50; tick++) {
      sender.keepAlive();
    }

    assertThat(outward.stream().mapToInt(frame -> LinkFrame.payloadBytes(frame.fragments())).sum())
        .isBetween(ReliableLink.WINDOW_BYTES, ReliableLink.WINDOW_BYTES + LinkFrame.MAX_BYTES);
  }

  @Example
  void smallMessagesShareAFrame() {
    for (int i = 0; i < 1000; i++) {
      sender.add(MessageFragment.whole(MessageFragment.Kind.DATA, new byte[8]));
    }
    sender.flush();

    assertThat(outward).hasSize(1);
  }

  private byte[] send(Random random) {
    byte[] message =
        new byte[random.nextInt(random.nextInt(25) == 0 ? 3 * LinkFrame.MAX_BYTES : 20)];
    random.nextBytes(message);
    sender.add(MessageFragment.whole(MessageFragment.Kind.DATA, message));
    sender.flush();
    return message;
  }

  private void carry(Queue<LinkFrame> wire, ReliableLink to, Random random) {
    LinkFrame frame = wire.poll();
    if (frame != null && random.nextInt(8) != 0) {
      ByteBuf bytes = LinkFrameCodec.write(frame, Unpooled.buffer()).skipBytes(Integer.BYTES);
      LinkFrame arrived = LinkFrameCodec.read(new LinkHeader(frame.from(), frame.to(), 0), bytes);
      to.receive(arrived, (kind, message) -> received.add(message));
    }
  }
}
