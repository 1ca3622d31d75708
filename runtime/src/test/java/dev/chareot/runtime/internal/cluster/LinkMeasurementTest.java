package dev.chareot.runtime.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.chareot.runtime.NodeSet;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.observation.ClusterLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Links and clocks are simulated, so no test depends on this host's speed. */
class LinkMeasurementTest {
  private final List<String> measured = new ArrayList<>();
  private long nanos;
  private long nanosForEachLink;
  private final LinkSurvey survey =
      new LinkSurvey(
          (from, to) -> {
            measured.add(from.id() + ">" + to.id());
            nanos += nanosForEachLink;
            return Optional.of(new LinkEstimator.Figures(1e-4, 1e8));
          },
          () -> nanos);

  /** A link with a token bucket, and one trip that meets a pause. */
  private static final class ShapedLink implements LinkEstimator.RoundTrip {
    private static final double BURST_BYTES = 10_240;
    private static final double PAUSE_SECONDS = 0.2;

    private final double latency;
    private final double rate;
    private final int pausedTrip;
    private double tokens = BURST_BYTES;
    private int trips;
    private double seconds;

    ShapedLink(double latency, double rate, int pausedTrip) {
      this.latency = latency;
      this.rate = rate;
      this.pausedTrip = pausedTrip;
    }

    @Override
    public OptionalLong time(int bytes) {
      double idle = 2 * latency + (trips++ == pausedTrip ? PAUSE_SECONDS : 0);
      double trip = Math.max(0, bytes - tokens) / rate + idle;
      tokens = Math.min(BURST_BYTES, Math.max(0, tokens - bytes) + idle * rate);
      seconds += trip;
      return OptionalLong.of(Math.round(trip * 1e9));
    }
  }

  @ParameterizedTest
  @CsvSource({"2e-4, 5e5", "2e-4, 1.25e5", "1e-4, 1.25e8", "2e-5, 5e9", "1e-2, 1e7"})
  void aShapedLinkIsMeasuredBrieflyWhicheverTripMeetsAPause(double latency, double rate) {
    for (int paused = -1; paused < 30; paused++) {
      ShapedLink link = new ShapedLink(latency, rate, paused);

      LinkEstimator.Figures found =
          LinkEstimator.estimate(link, LinkEstimator.LONG_TRIP_BETWEEN_HOSTS).orElseThrow();

      assertThat(found.latencySeconds()).isCloseTo(latency, withinPercentage(1));
      // Only the burst, which a pause lets the bucket pass again, distorts the rate.
      assertThat(found.bytesPerSecond()).isBetween(0.99 * rate, 1.5 * rate);
      assertThat(link.seconds).isLessThan(1);
    }
  }

  @Test
  void aLinkOfFourMegabitsTakesAThirdOfASecond() {
    ShapedLink link = new ShapedLink(2e-4, 5e5, -1);

    assertThat(
            LinkEstimator.estimate(link, LinkEstimator.LONG_TRIP_BETWEEN_HOSTS)
                .orElseThrow()
                .bytesPerSecond())
        .isCloseTo(5e5, withinPercentage(1));
    assertThat(link.seconds).isLessThan(0.36);
  }

  @Test
  void aPeerThatStopsAnsweringEndsTheMeasurement() {
    for (int answers = 0; answers < 20; answers++) {
      ShapedLink link = new ShapedLink(2e-4, 5e5, -1);
      int last = answers;

      Optional<LinkEstimator.Figures> found =
          LinkEstimator.estimate(
              bytes -> link.trips < last ? link.time(bytes) : OptionalLong.empty(),
              LinkEstimator.LONG_TRIP_BETWEEN_HOSTS);

      assertThat(found.isPresent()).as("after %d answers", answers).isEqualTo(answers > 17);
    }
  }

  @Test
  void aProbeGivesUpOnAPeerThatNeverAnswers() {
    LinkProbe probe = new LinkProbe((to, message) -> {});

    assertThat(probe.measure(new Peer("gone", 1, 1), false)).isEmpty();
  }

  @Test
  void oneLinkWithinAHostAndOneToEachOtherHostAreMeasuredOnce() {
    List<JvmOffer> jvms = jvmsOn("a", "b", "b", "c", "c", "b", "d");

    List<ClusterLayout.Link> first = survey.linksOf(jvms.subList(0, 5));
    List<ClusterLayout.Link> afterJoins = survey.linksOf(jvms);

    assertThat(measured).containsExactly("1>2", "0>1", "0>3", "0>6");
    assertThat(afterJoins).hasSize(4).containsAll(first);
    assertThat(survey.linksOf(jvms.subList(0, 2))).containsExactly(first.get(1));
  }

  @Test
  void theSurveyOfManyHostsEndsWithItsBudget() {
    nanosForEachLink = LinkSurvey.BUDGET.toNanos() / 4;
    List<JvmOffer> jvms =
        jvmsOn(IntStream.range(0, 1000).mapToObj(host -> "h" + host).toArray(String[]::new));

    assertThat(survey.linksOf(jvms)).hasSize(4);
    assertThat(survey.linksOf(jvms)).hasSize(4);
    assertThat(measured).hasSize(4);
  }

  private static List<JvmOffer> jvmsOn(String... hosts) {
    return IntStream.range(0, hosts.length)
        .mapToObj(id -> new JvmOffer(id, hosts[id], 7000, List.of(), 1, NodeSet.of()))
        .toList();
  }
}
