package dev.chareot.runtime.internal.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadForecastTest {
  private static final List<ChareAddress> CHARES =
      IntStream.range(0, 4).mapToObj(index -> new ChareAddress(null, index, null)).toList();

  private static double[] after(double... latest) {
    LoadForecast forecast = new LoadForecast(true);
    assertThat(forecast.next(CHARES, new double[] {10, 10, 10, 10}, 1))
        .containsExactly(10, 10, 10, 10);
    return forecast.next(CHARES, latest, 1);
  }

  private static double[] declaredAfter(double lead, double[]... phases) {
    LoadForecast forecast = new LoadForecast(false);
    double[] loads = {};
    for (double[] seen : phases) {
      loads = forecast.next(CHARES, seen, lead);
    }
    return loads;
  }

  @Test
  void aLoadThatMovesTheSameWayTwiceGoesOnAtTheSlowerRate() {
    double[][] phases = {{10, 10, 10, 10}, {14, 6, 10, 10}, {16, 4, 10, 10}};

    assertThat(declaredAfter(0.5, phases))
        .containsExactly(new double[] {17, 3, 10, 10}, within(1e-9));
  }

  @Test
  void aLoadThatSwingsIsNoTrend() {
    double[][] phases = {{10, 10, 10, 10}, {14, 6, 10, 10}, {11, 9, 10, 10}};

    assertThat(declaredAfter(1, phases)).containsExactly(11, 9, 10, 10);
  }

  @Test
  void aSmallChangeIsAveragedWithThePast() {
    assertThat(after(11, 11, 9, 9))
        .containsExactly(new double[] {10.4, 10.4, 9.6, 9.6}, within(1e-9));
  }

  @Test
  void aLargeChangeIsTakenAsItIs() {
    assertThat(after(15, 5, 10, 10)).containsExactly(new double[] {15, 5, 10, 10}, within(1e-9));
  }

  @Test
  void loadsFromBeforeEverythingGotFasterAreForgotten() {
    assertThat(after(5.5, 5.5, 4.5, 4.5))
        .containsExactly(new double[] {5.5, 5.5, 4.5, 4.5}, within(1e-9));
  }

  @Test
  void aChangeInEveryLoadIsNotDamped() {
    assertThat(after(9, 9, 9, 9)).containsExactly(new double[] {9, 9, 9, 9}, within(1e-9));
  }
}
