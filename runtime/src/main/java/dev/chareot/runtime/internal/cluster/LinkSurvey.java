package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.observation.ClusterLayout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;

/**
 * Chooses the connections that the leader has measured, and remembers their figures: one within a
 * host, and one from its own host to each other. They are measured one at a time, since they may
 * share links. Only the program's thread uses it.
 */
final class LinkSurvey {
  /** After this time no further host is begun. It is taken to be like those that were measured. */
  static final Duration BUDGET = Duration.ofMillis(500);

  private final BiFunction<JvmOffer, JvmOffer, Optional<LinkEstimator.Figures>> meter;
  private final LongSupplier nanoClock;
  private final Map<String, Optional<ClusterLayout.Link>> toHosts = new HashMap<>();
  private Optional<ClusterLayout.Link> withinHost = Optional.empty();

  LinkSurvey(
      BiFunction<JvmOffer, JvmOffer, Optional<LinkEstimator.Figures>> meter,
      LongSupplier nanoClock) {
    this.meter = meter;
    this.nanoClock = nanoClock;
  }

  /** Returns the figures for these JVMs, of which the leader is the first. */
  List<ClusterLayout.Link> linksOf(List<JvmOffer> jvms) {
    Map<String, List<JvmOffer>> byHost = new LinkedHashMap<>();
    jvms.forEach(jvm -> byHost.computeIfAbsent(jvm.host(), host -> new ArrayList<>()).add(jvm));
    List<ClusterLayout.Link> links = new ArrayList<>();
    byHost.values().stream()
        .filter(neighbours -> neighbours.size() > 1)
        .findFirst()
        .flatMap(this::linkWithinHost)
        .ifPresent(links::add);
    long deadline = nanoClock.getAsLong() + BUDGET.toNanos();
    for (List<JvmOffer> neighbours : byHost.values().stream().skip(1).toList()) {
      JvmOffer first = neighbours.get(0);
      toHosts
          .computeIfAbsent(
              first.host(),
              host ->
                  nanoClock.getAsLong() - deadline < 0
                      ? measure(jvms.get(0), first)
                      : Optional.empty())
          .ifPresent(links::add);
    }
    return links;
  }

  private Optional<ClusterLayout.Link> linkWithinHost(List<JvmOffer> neighbours) {
    if (withinHost.isEmpty()) {
      withinHost = measure(neighbours.get(0), neighbours.get(1));
    }
    return withinHost;
  }

  private Optional<ClusterLayout.Link> measure(JvmOffer from, JvmOffer to) {
    return meter
        .apply(from, to)
        .map(
            found ->
                new ClusterLayout.Link(
                    from.host(), to.host(), found.latencySeconds(), found.bytesPerSecond()));
  }
}
