package dev.chareot.balancers.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.balancers.Edge;
import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.machine.Machine;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tables a slash ends a line. */
class GraphFilesTest {
  private static final String MATRIX = "%%MatrixMarket matrix coordinate ";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3 1/2/1//                         | 1 | 1   | 0
          3 1 0/2/1//                       | 1 | 1   | 0
          3 1 1/2 6/1 6//                   | 1 | 6   | 0
          3 1 10/4 2/5 1/9                  | 5 | 1   | 0
          3 1 011/4 2 6//5 1 6/9            | 5 | 6   | 0
          3 1 100/7 2/8 1/9                 | 1 | 1   | 8
          3 1 101/7 2 6/8 1 6/9             | 1 | 6   | 8
          3 1 110/7 4 2/8 5 1/9 9           | 5 | 1   | 8
          3 1 111 1/7 4 2 0.5/8 5 1 .5/9 9  | 5 | 0.5 | 8
          3 1 11 2/4 3 2 6/5 3 1 6/9 9      | 5 | 6   | 0
          0/3 2/0 000/1 1/1 0/0             | 1 | 1   | 0
          0/3 2/1 011/4 1 6 2/5 1/6 1 9 0   | 5 | 6   | 0
          0/3 2/0 101/70 4 1 30/30 5 1 70/9 9 0 | 5 | 1 | 0
          """)
  void everyFormatCodeGivesItsWeights(String text, double load, double weight, long size)
      throws IOException {
    LoadGraph graph = read(text).graph();

    assertThat(graph.chares()).isEqualTo(3);
    assertThat(graph.load(1)).isEqualTo(load);
    assertThat(graph.sizeBytes(1)).isEqualTo(size);
    assertThat(graph.edges())
        .containsExactly(new Edge(0, 1, weight / 2, 1), new Edge(1, 0, weight / 2, 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                              | 1 | no header
          3                               | 1 | edge count is missing
          3 1/2/1 3//                     | 3 | vertex 2 lists vertex 3 of line 4, which does not list it
          %/3 1/%/2/1/1                   | 6 | vertex 3 lists vertex 1 of line 4, which does not list it
          2 1 1/2 5/1 6                   | 2 | weight 5 here and 6 there
          2 1/3/1                         | 2 | neighbour 3 is not from 1 to 2
          2 1/2/0                         | 3 | neighbour 0 is not from 1 to 2
          2 1/2/1.5                       | 3 | '1.5' is not a whole number
          2 1 1/2 -5/1 -5                 | 2 | edge weight -5 is negative
          2 1 10/1 2/-1 1                 | 3 | vertex weight -1 is negative
          2 1 10/1 2/1,5 1                | 3 | '1,5' is not a finite number
          2 1 1/2 5/1                     | 3 | edge weight is missing
          %/2 2/2/1                       | 2 | gives 2 edges, but there are 1
          3 1/2/1                         | 3 | ends after 2 of its 3 vertices
          2 1/2/1/1                       | 4 | more vertices than the header's 2
          2 1/1 2/1                       | 2 | lists itself
          2 1/2 2/1                       | 2 | lists 2 twice
          2 1 2/2/1                       | 1 | format code '2'
          2 1 1 3/2 1/1 1                 | 1 | its format code has none
          2000000000 1/2/1                | 1 | past the limit
          2 1 1/2 1e308/1 1e308           | 2 | '1e308' is past the limit of 1e100
          %%MatrixMarket matrix coordinate real general/2 2 1/1 2 -1e308 | 3 | past the limit of 1e100
          2 2000000000/2/1                | 1 | past the limit
          0/2000000000 2/0 000            | 2 | past the limit
          0/2 2/0 000/1 1/0               | 4 | vertex 0 lists vertex 1 of line 5, which does not
          0/2 2/0 000/1 1/1 2             | 5 | neighbour 2 is not from 0 to 1
          0/2 2/0 010/1 -3 1/1 -3 0       | 4 | edge weight -3 is negative
          0/2 4/0 000/1 1/1 0             | 2 | gives 4 arcs, but there are 2
          0/2 2/0 000/1 1/1               | 5 | cut off
          0/2 2/0 000/1 1/1 0/0           | 6 | more vertices
          0/2 0/0 100/7 0/7 0             | 5 | label 7 is used twice
          0/2 2/0 100/7 1 8/9 1 7         | 4 | neighbour 8 is not a vertex's label
          %%MatrixMarket matrix coordinate pattern general/2000000000 2000000000 0 | 2 | past the limit
          %%MatrixMarket matrix coordinate pattern general/2 2 1/1 3 | 3 | column 3 is not from 1 to 2
          """)
  void aMalformedGraphIsRefusedWithItsLine(String text, int line, String cause) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("input:" + line + ": ", cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 0", "0/0 0/0 000", MATRIX + "real general/0 0 0"})
  void aGraphMayBeEmpty(String text) throws IOException {
    assertThat(read(text).graph().chares()).isZero();
  }

  @Test
  void aMeaningForAMatrixsValuesIsNotDroppedInSilence(@TempDir Path other) throws IOException {
    Path graph = Files.writeString(other.resolve("a.graph"), "1 0\n\n");

    assertThat(Workload.reader(graph).matrixValues(MatrixMarket.Values.BYTES).read().warnings())
        .singleElement()
        .asString()
        .contains("is no matrix");
  }

  @Test
  void furtherVertexWeightsAreLeftOutWithAWarning() throws IOException {
    assertThat(read("1 0 10 3/4 5 6").warnings()).singleElement().asString().contains("3 weights");
  }

  @ParameterizedTest
  @CsvSource({"WEIGHTS, 2.5, 2.5", "BYTES, 5, 2", "IGNORED, 0.5, 0.5"})
  void aMatrixsValuesMeanWhatIsAsked(MatrixMarket.Values values, double there, double back)
      throws IOException {
    Path file = write("input", MATRIX + "complex general/2 2 3/1 1 9 9/1 2 3 -4/2 1 -2 0");

    assertThat(Workload.reader(file).matrixValues(values).read().graph().edges())
        .containsExactly(new Edge(0, 1, there, 1), new Edge(1, 0, back, 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 2/3 4/5 -6",
        "# points/\"X\",\"Y\"/1,2/3, 4/5,-6",
        "x;y/1;2/3;4/5;-6",
        "2/3/3 5 -6/1 1 2/2 3 4",
        "%%MatrixMarket matrix array real general/3 2/1/3/5/2/4/-6"
      })
  void coordinatesComeInThreeForms(String text) throws IOException {
    LoadGraph graph = withPoints(text);

    assertThat(IntStream.range(0, 3).mapToObj(graph::coordinates))
        .containsExactly(new double[] {1, 2}, new double[] {3, 4}, new double[] {5, -6});
  }

  @Test
  void pointsOnALineAreNotTakenForScotchsHeader() throws IOException {
    assertThat(withPoints("2/3/4").coordinates(2)).containsExactly(4);
  }

  @ParameterizedTest
  @CsvSource({
    "1 2/3 4, 2, ends after 2",
    "1 2/3/5 6, 2, has 1 coordinates",
    "'0,5 1,5/2 3/4 5', 1, is not a finite number",
    "'1,2/3,/5,6', 2, has 1 coordinates",
    "1/2/3/4, 4, only 3",
    "1/3/1 0/1 0, 4, no vertex 1"
  })
  void badCoordinatesAreRefusedWithTheirLine(String text, int line, String cause) {
    assertThatThrownBy(() -> withPoints(text))
        .hasMessageContainingAll("points:" + line + ": ", cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"3/0/2", "# saved/3//0/2/", "3/3 2/1 3/2 0", "Processor/3.0/0.00e+00/2.00e+00"})
  void aMappingIsPlainOrScotchs(String text) throws IOException {
    assertThat(mapping(text)).isEqualTo(Mapping.of(3, 0, 2));
  }

  @ParameterizedTest
  @CsvSource({
    "4/0/0, 1, processor 4 is not from 0 to 3",
    "0/-1/0, 2, is negative",
    "0/1.000/0, 2, not a whole number",
    "0/1.5e+00/0, 2, not a whole number",
    "0/0, 2, ends after 2",
    "0/0/0/0, 4, only 3",
    "3/0 1/1 1/2 1, 2, no vertex 0",
    "3/1 1/1 1/2 1, 3, placed twice",
    "2/1 1/2 1, 1, graph's 3 vertices"
  })
  void aBadMappingIsRefusedWithItsLine(String text, int line, String cause) {
    assertThatThrownBy(() -> mapping(text))
        .hasMessageContainingAll("mapping:" + line + ": ", cause);
  }

  @Test
  void gzipIsUnpackedAndRefusedIfCutOff() throws IOException {
    Path file = folder.resolve("input");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("2 1\n2\n1\n".getBytes(StandardCharsets.UTF_8));
    }
    assertThat(Workload.reader(file).read().graph().edges()).hasSize(2);

    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 4));
    assertThatThrownBy(Workload.reader(file)::read).hasMessageContaining("cut off");
  }

  private Mapping mapping(String text) throws IOException {
    return read("3 0////").readMapping(write("mapping", text), Machine.parse("torus:4", 1));
  }

  private LoadGraph withPoints(String text) throws IOException {
    return Workload.reader(write("input", "3 0////"))
        .coordinates(write("points", text))
        .read()
        .graph();
  }

  private Workload read(String text) throws IOException {
    return Workload.reader(write("input", text)).read();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('/', '\n'));
  }
}
