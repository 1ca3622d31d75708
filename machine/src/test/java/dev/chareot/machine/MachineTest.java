package dev.chareot.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineTest {
  @Test
  void readsASpecInAnyLetterCase() {
    Machine machine = Machine.parse(" Torus:4X3x2 ", 2);

    assertThat(machine.name()).isEqualTo("torus:4x3x2");
    assertThat(machine.nodes()).isEqualTo(24);
    assertThat(machine.processors()).isEqualTo(48);
    assertThat(machine.nodeOf(47)).isEqualTo(23);
  }

  @Test
  void numbersNodesWithXFastest() {
    Grid grid = Machine.parse("mesh:4x3x2", 1).grid().orElseThrow();

    assertThat(grid.nodeAt(1, 2, 1)).isEqualTo(1 + 4 * (2 + 3));
    assertThat(grid.coordinate(21, 1)).isEqualTo(2);
  }

  @Test
  void aTorusWrapsAndAMeshDoesNot() {
    assertThat(Machine.parse("torus:32x32x32", 1).hops(0, 32_767)).isEqualTo(3);
    assertThat(Machine.parse("mesh:32x32x32", 1).hops(0, 32_767)).isEqualTo(93);
  }

  @Test
  void aLocalMachineIsOneNodeWithoutLinks() {
    Machine machine = Machine.local(6);

    assertThat(machine.name()).isEqualTo("local");
    assertThat(machine.processors()).isEqualTo(6);
    assertThat(machine.hops(0, 5)).isZero();
    assertThat(machine.links()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "'', neither a torus nor a mesh",
    "cube:4x4, neither a torus nor a mesh",
    "torus, needs one colon",
    "torus:, needs one colon",
    "torus:4:4, needs one colon",
    "torus:4x, not a whole number",
    "torus:4xfour, not a whole number",
    "torus:4x0, at least 1",
    "mesh:-2x4, at least 1",
    "torus:99999999999999999999, more than the limit",
    "torus:65536x65536x65536x65536, more than the limit",
  })
  void refusesABadSpecWithAnExample(String spec, String fault) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Machine.parse(spec, 1))
        .withMessageContainingAll("'" + spec + "'", fault, "torus:8x8x8");
  }

  @Test
  void refusesTooFewOrTooManyCores() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Machine.parse("torus:4", 0))
        .withMessageContaining("at least 1 core");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Machine.parse("torus:4", Integer.MAX_VALUE))
        .withMessageContaining("1,048,576");
    assertThatIllegalArgumentException().isThrownBy(() -> Machine.local(0));
  }

  @Test
  void refusesAProcessorThatItLacks() {
    assertThatIndexOutOfBoundsException().isThrownBy(() -> Machine.local(2).hops(0, 2));
  }
}
