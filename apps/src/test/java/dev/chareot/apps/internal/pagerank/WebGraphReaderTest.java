package dev.chareot.apps.internal.pagerank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebGraphReaderTest {
  private static final String BANNER = "%%MatrixMarket matrix ";

  @TempDir Path folder;

  @Test
  void aSymmetricEntryLinksBothWaysButADiagonalOneOnce() throws IOException {
    WebGraph graph = read(BANNER + "coordinate pattern symmetric\n3 3 2\n2 1\n3 3\n");

    assertThat(graph.from()).containsExactly(1, 0, 2);
    assertThat(graph.to()).containsExactly(0, 1, 2);
  }

  @Test
  void aLinkWeighsItsEntrysMagnitudeAndZeroIsNoLink() throws IOException {
    WebGraph graph = read(BANNER + "coordinate integer general\n2 2 3\n1 2 -4\n2 1 0\n2 2 7");

    assertThat(graph.weights()).containsExactly(4, 7);
  }

  @Test
  void toleratesLineEndsTabsCaseCommentsAndBlankLines() throws IOException {
    WebGraph graph =
        read(
            String.join(
                "\r\n",
                "\uFEFF%%MATRIXMARKET Matrix\tCoordinate REAL General ",
                "% é",
                "",
                " 2\t2  2",
                "1 2 2.5E-1 % a remark",
                "% between",
                "",
                "2\t1\t+.5",
                "",
                ""));

    assertThat(graph.to()).containsExactly(1, 0);
    assertThat(graph.weights()).containsExactly(0.25, 0.5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          coordinate real                             | 1 | starts like
          array real general/2 2                      | 1 | 'array' is not supported
          coordinate quaternion general/2 2 0            | 1 | 'quaternion' is not supported
          coordinate real triangular/2 2 0             | 1 | 'triangular' is not supported
          coordinate real general                     | 1 | rows, columns and entries
          coordinate real general/2 3 0               | 2 | square
          coordinate real general/2 2 9000000000      | 2 | more than the heap
          coordinate real general/3000000000 3000000000 1 | 2 | more than the heap
          coordinate real general/2 2 2/1 1 1         | 3 | ends after 1 of its 2
          coordinate real general/2 2 1/1 1 1/2 2 1   | 4 | more entries than the 1
          coordinate real general/2 2 1/0 1 1         | 3 | row 0 is not from 1 to 2
          coordinate real general/2 2 1/1 x 1         | 3 | column 'x'
          coordinate real general/2 2 1/1 1           | 3 | and a value
          coordinate real general/2 2 1/1 1 1,5       | 3 | value '1,5'
          coordinate real general/2 2 1/1 1 1e999     | 3 | not a finite number
          """)
  void anErrorNamesTheFileTheLineAndTheCause(String text, int line, String cause) {
    assertThatThrownBy(() -> read(BANNER + text.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("graph.mtx:" + line + ": ", cause);
  }

  private WebGraph read(String text) throws IOException {
    return WebGraphReader.read(Files.writeString(folder.resolve("graph.mtx"), text));
  }
}
