package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeSetTest {
  @Test
  void aListIsReadInAnyOrderAndWithSpaces() {
    assertThat(NodeSet.parse(" 4 - 7, 02,0,3").stream()).containsExactly(0, 2, 3, 4, 5, 6, 7);
    assertThat(NodeSet.parse("4-7,2,0,3")).hasToString("0,2-7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '' | a list such as
          -1 | not '-1'
          1,,2 | not '1,,2'
          tux01 | not 'tux01'
          99999999999 | a list such as
          7-4 | 7-4 runs backwards
          2,0-3 | node 2 is named twice
          0-1048576 | no machine has a node 1048576
          """)
  void aBadListIsRefused(String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> NodeSet.parse(text))
        .withMessageContaining(message);
  }

  @Test
  void anySetIsReadBackAndItsSharesCoverItEvenly() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      NodeSet nodes = NodeSet.of(random.ints(1 + random.nextInt(12), 0, 20).toArray());
      int jvms = 1 + random.nextInt(15);
      int[] dealt =
          IntStream.range(0, jvms).flatMap(jvm -> nodes.share(jvm, jvms).stream()).toArray();

      assertThat(NodeSet.parse(nodes.toString())).isEqualTo(nodes);
      assertThat(NodeSet.of(dealt)).isEqualTo(nodes);
      assertThat(dealt).hasSize(Math.max(jvms, nodes.size()));
      assertThat(IntStream.range(0, jvms).map(jvm -> nodes.share(jvm, jvms).size()))
          .allMatch(size -> size >= 1 && size <= nodes.size() / jvms + 1);
    }
  }
}
