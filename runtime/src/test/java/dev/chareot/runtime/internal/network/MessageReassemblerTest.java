package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageReassemblerTest {
  @Test
  void messagesCutAnywhereAreJoinedAgain() {
    Random random = new Random(1);
    MessageReassembler assembly = new MessageReassembler();
    for (int round = 0; round < 500; round++) {
      byte[] message = new byte[2 + random.nextInt(1 << random.nextInt(16))];
      random.nextBytes(message);
      MessageFragment rest = MessageFragment.whole(MessageFragment.Kind.DATA, message);
      do {
        int count = 1 + random.nextInt(Math.min(rest.length() - 1, 1 << random.nextInt(16)));
        assertThat(assembly.add(rest.first(count))).isNull();
        rest = rest.after(count);
      } while (rest.length() > 1);

      assertThat(assembly.add(rest)).isEqualTo(message);
    }
  }

  /** No array of the stated length can be made at all. */
  @Test
  void aStatedLengthIsNotAllocatedBeforeItsBytesCome() {
    MessageReassembler assembly = new MessageReassembler();
    MessageFragment fragment =
        new MessageFragment(MessageFragment.Kind.DATA, Integer.MAX_VALUE, new byte[1000], 0, 1000);
    for (int count = 0; count < 100; count++) {
      assertThat(assembly.add(fragment)).isNull();
    }
  }
}
