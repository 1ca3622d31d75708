package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ShapeTest {
  @Property(seed = "1", tries = 100)
  void coordinatesAndNeighboursAgreeWithIndices(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(min = 1, max = 5) Integer> extents,
      @ForAll long seed) {
    Shape shape = Shape.of(extents.stream().mapToInt(Integer::intValue).toArray());
    SplittableRandom random = new SplittableRandom(seed);
    int index = random.nextInt(shape.size());
    int[] offset = random.ints(shape.dimensions()).toArray();
    int[] coordinates = shape.coordinatesOf(index);
    assertThat(shape.indexOf(coordinates)).isEqualTo(index);
    Arrays.setAll(
        coordinates, d -> Math.floorMod((long) coordinates[d] + offset[d], shape.extent(d)));
    assertThat(shape.neighbour(index, offset)).isEqualTo(shape.indexOf(coordinates));
  }

  @Test
  void theFirstCoordinateRunsFastest() {
    assertThat(Shape.of(4, 3, 2).indexOf(1, 2, 1)).isEqualTo(1 + 4 * (2 + 3));
  }

  @Test
  void coordinatesOutsideAreNamed() {
    assertThatThrownBy(() -> Shape.of(4, 3).indexOf(4, 0)).hasMessage("[4, 0] is outside 4x3");
    assertThatThrownBy(() -> Shape.of(4, 3).indexOf(1)).hasMessage("[1] is outside 4x3");
  }

  @Test
  void aShapeTooLargeToIndexIsRefused() {
    assertThatThrownBy(() -> Shape.of(1 << 16, 1 << 16))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
