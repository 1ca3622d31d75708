package dev.chareot.runtime.internal.network;

import java.net.InetSocketAddress;
import java.util.function.Consumer;

/**
 * The lane of control messages and heartbeats. It runs the {@link LinkSupervisor}, and connects it
 * to the sockets, the data lanes and the Akka cluster.
 */
final class ControlLane extends Lane implements LinkSupervisor.Environment, DataLane.Listener {
  final LinkSupervisor supervisor;
  final DataLanes dataLanes;
  private final ClusterSystem cluster;
  private final OutOfMemoryNotices notices;
  private final ClusterNetwork.Listener listener;

  // Letting this escape is safe, because the lane runs nothing before it is started.
  ControlLane(
      EventLoops loops,
      ClusterPort port,
      ClusterSystem cluster,
      OutOfMemoryNotices notices,
      boolean founder,
      ClusterNetwork.Listener listener) {
    super(cluster.self(), loops, port, EventLoops.CONTROL_LANE);
    this.cluster = cluster;
    this.notices = notices;
    this.supervisor = new LinkSupervisor(self, founder, this, listener);
    this.listener = listener;
    this.dataLanes = new DataLanes(lane -> new DataLane(self, loops, port, lane, this));
  }

  void start() {
    loops.repeat(number, LinkSupervisor.TICK, supervisor::tick);
  }

  /** Queues a call of the supervisor. Any thread may use it. */
  void execute(Consumer<LinkSupervisor> call) {
    loops.execute(number, () -> call.accept(supervisor));
  }

  @Override
  void receive(LinkFrame frame) {
    supervisor.receive(frame);
  }

  @Override
  void queue(Peer to, byte[] message) {
    supervisor.send(to, message);
  }

  @Override
  void flush() {
    supervisor.flush();
  }

  @Override
  public void linkOpened(Peer peer) {
    execute(links -> links.watch(peer));
  }

  @Override
  public void received(Peer from, byte[] message) {
    listener.received(from, message);
  }

  @Override
  public void linkFailed(Peer peer, String reason) {
    execute(links -> links.lose(peer, reason));
  }

  @Override
  public Consumer<LinkFrame> wireTo(Peer peer) {
    return connectionTo(peer);
  }

  @Override
  public void hangUp(Peer peer) {
    disconnect(peer);
    dataLanes.forget(peer);
    notices.remove(peer, cluster.blockingThreads());
  }

  @Override
  public void prepareNotice(Peer peer) {
    notices.add(peer, cluster.blockingThreads());
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void probe(Peer peer) {
    cluster
        .blockingThreads()
        .execute(
            () -> {
              if (BlockingSockets.isRefused(new InetSocketAddress(peer.host(), peer.port()))) {
                execute(links -> links.refused(peer));
              }
            });
  }

  @Override
  public void down(Peer peer) {
    cluster.down(peer);
  }
}
