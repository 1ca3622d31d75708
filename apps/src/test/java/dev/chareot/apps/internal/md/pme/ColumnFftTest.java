package dev.chareot.apps.internal.md.pme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.vector.VectorFft;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnFftTest {
  @ParameterizedTest
  @CsvSource({"5, 1", "16, 9", "32, 17", "36, 3", "64, 64", "77, 2", "90, 5", "97, 1"})
  void theVectorTransformGivesWhatTheLibraryDoes(int rows, int columns) {
    ComplexMatrix plain = filled(PmeKernel.SCALAR, rows, columns);
    ComplexMatrix fast =
        filled(new PmeKernel(VectorFft::new, new ScalarSpreadingKernel()), rows, columns);

    plain.forward();
    fast.forward();

    float[] expected = new float[2 * columns];
    float[] found = new float[2 * columns];
    for (int row = 0; row < rows; row++) {
      plain.save(row, expected, 0);
      fast.save(row, found, 0);
      assertThat(found).containsExactly(expected, within(2e-5f));
    }
  }

  private static ComplexMatrix filled(PmeKernel kernel, int rows, int columns) {
    SplittableRandom random = new SplittableRandom(rows);
    ComplexMatrix matrix = new ComplexMatrix(kernel, rows, columns);
    float[] values = new float[2 * columns];
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextFloat(-1, 1);
      }
      matrix.load(row, values, 0);
    }
    return matrix;
  }
}
