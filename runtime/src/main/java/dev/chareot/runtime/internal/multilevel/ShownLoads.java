package dev.chareot.runtime.internal.multilevel;

import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * What every JVM knows of the processors' loads in the current mapping that the strategy was shown.
 * A cluster that spans processors is shown on one of them, so these may be far less even than the
 * real ones.
 *
 * @param empty the processors that were shown with no load
 */
record ShownLoads(double imbalance, BitSet empty) {
  static ShownLoads of(CoarseGraph coarse, double[] speeds) {
    double[] loads = new double[speeds.length];
    for (int vertex = 0; vertex < coarse.graph().chares(); vertex++) {
      loads[coarse.current().processorOf(vertex)] += coarse.graph().load(vertex);
    }
    BitSet empty = new BitSet();
    IntStream.range(0, loads.length).filter(processor -> loads[processor] == 0).forEach(empty::set);
    return new ShownLoads(ShareScore.imbalanceOf(loads, speeds), empty);
  }

  static ShownLoads read(Parcel parcel) {
    double imbalance = parcel.nextDouble();
    long[] bits = new long[parcel.nextInt()];
    Arrays.setAll(bits, word -> parcel.next());
    return new ShownLoads(imbalance, BitSet.valueOf(bits));
  }

  void write(Words words) {
    long[] bits = empty.toLongArray();
    words.addDouble(imbalance).add(bits.length);
    Arrays.stream(bits).forEach(words::add);
  }
}
