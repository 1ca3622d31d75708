package dev.chareot.runtime.internal.handover;

import dev.chareot.runtime.internal.model.Regrouping;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides how many chares go from which processor to which, by their numbers alone. New processors
 * get an even share: first the chares of processors that are gone, and then the same part of every
 * other's. Chares that are still without a processor are spread over all.
 */
final class ShareOut {
  /** So many chares for a processor of the new roster. */
  record Quota(int processor, long chares) {}

  /** So many chares of one processor, on one worker. */
  private record Donor(int worker, int processor, long chares) {}

  private ShareOut() {}

  /**
   * Returns, for each worker, the quotas that each of its processors must fill.
   *
   * @param counts for each worker, the chares of each processor that may or must leave it
   */
  static List<Map<Integer, List<Quota>>> of(Regrouping change, List<Map<Integer, Integer>> counts) {
    List<Donor> orphans = new ArrayList<>();
    List<Donor> others = new ArrayList<>();
    for (int worker = 0; worker < counts.size(); worker++) {
      for (Map.Entry<Integer, Integer> count : counts.get(worker).entrySet()) {
        boolean gone = change.processorAfter()[count.getKey()] == Regrouping.GONE;
        (gone ? orphans : others).add(new Donor(worker, count.getKey(), count.getValue()));
      }
    }
    int processors = change.roster().processors();
    int[] fresh = freshProcessors(change);
    long wanted = part(sum(orphans) + sum(others), fresh.length, processors);
    long spare = sum(orphans) - wanted;
    Queue<Quota> quotas = new ArrayDeque<>(evenly(wanted, fresh));
    quotas.addAll(evenly(Math.max(0, spare), IntStream.range(0, processors).toArray()));
    List<Donor> donors = new ArrayList<>(orphans);
    donors.addAll(inProportion(Math.max(0, -spare), others));
    return match(donors, quotas, counts.size());
  }

  private static int[] freshProcessors(Regrouping change) {
    BitSet fresh = new BitSet();
    fresh.set(0, change.roster().processors());
    IntStream.of(change.processorAfter())
        .filter(after -> after != Regrouping.GONE)
        .forEach(fresh::clear);
    return fresh.stream().toArray();
  }

  private static long sum(List<Donor> donors) {
    return donors.stream().mapToLong(Donor::chares).sum();
  }

  /** A fraction of a total, rounded down. */
  private static long part(long total, long numerator, long denominator) {
    return numerator == denominator
        ? total
        : BigInteger.valueOf(total)
            .multiply(BigInteger.valueOf(numerator))
            .divide(BigInteger.valueOf(denominator))
            .longValue();
  }

  private static List<Quota> evenly(long chares, int[] processors) {
    return IntStream.range(0, processors.length)
        .mapToObj(
            turn ->
                new Quota(
                    processors[turn],
                    part(chares, turn + 1L, processors.length)
                        - part(chares, turn, processors.length)))
        .filter(quota -> quota.chares() > 0)
        .toList();
  }

  private static List<Donor> inProportion(long chares, List<Donor> donors) {
    long all = sum(donors);
    long before = 0;
    List<Donor> shares = new ArrayList<>();
    for (Donor donor : donors) {
      shares.add(
          new Donor(
              donor.worker(),
              donor.processor(),
              part(chares, before + donor.chares(), all) - part(chares, before, all)));
      before += donor.chares();
    }
    return shares;
  }

  private static List<Map<Integer, List<Quota>>> match(
      List<Donor> donors, Queue<Quota> quotas, int workers) {
    List<Map<Integer, List<Quota>>> byWorker =
        Stream.<Map<Integer, List<Quota>>>generate(TreeMap::new).limit(workers).toList();
    long filled = 0;
    for (Donor donor : donors) {
      for (long left = donor.chares(); left > 0; ) {
        Quota next = quotas.element();
        long given = Math.min(left, next.chares() - filled);
        byWorker
            .get(donor.worker())
            .computeIfAbsent(donor.processor(), first -> new ArrayList<>())
            .add(new Quota(next.processor(), given));
        left -= given;
        filled += given;
        if (filled == next.chares()) {
          quotas.remove();
          filled = 0;
        }
      }
    }
    return byWorker;
  }
}
