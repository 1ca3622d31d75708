package dev.chareot.runtime.internal.network;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;

/** A JVM's data lanes, each of which is started on its first use. Any thread may use it. */
final class DataLanes {
  private final IntFunction<DataLane> factory;
  private final AtomicReferenceArray<DataLane> lanes =
      new AtomicReferenceArray<>(1 + EventLoops.DATA_LANES);
  private final List<DataLane> started = new ArrayList<>();
  private final List<Peer> gone = new ArrayList<>();

  DataLanes(IntFunction<DataLane> factory) {
    this.factory = factory;
  }

  DataLane get(int number) {
    DataLane lane = lanes.get(number);
    return lane != null ? lane : start(number);
  }

  private synchronized DataLane start(int number) {
    if (lanes.get(number) == null) {
      DataLane lane = factory.apply(number);
      gone.forEach(lane::forget);
      lane.loops.execute(number, lane::start);
      started.add(lane);
      lanes.set(number, lane);
    }
    return lanes.get(number);
  }

  /** Ends all traffic with a peer, for good. */
  synchronized void forget(Peer peer) {
    gone.add(peer);
    started.forEach(lane -> lane.loops.execute(lane.number, () -> lane.forget(peer)));
  }
}
