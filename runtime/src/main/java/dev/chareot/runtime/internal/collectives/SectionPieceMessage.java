package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.location.RoutedMessage;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.scheduling.TaskContext;
import dev.chareot.runtime.internal.transport.Envelope;

/**
 * Takes a piece of a section's reduction to the chare that gets the result, so that it crosses the
 * network only once.
 */
final class SectionPieceMessage extends RoutedMessage {
  private final SectionReductions.Piece piece;

  private record Arrived(Resident receiver, SectionReductions.Piece piece)
      implements Envelope<Reductions> {
    @Override
    public Class<Reductions> protocol() {
      return Reductions.class;
    }

    @Override
    public void openAt(Reductions reductions) {
      reductions.addAtReceiver(receiver, piece);
    }
  }

  SectionPieceMessage(ProxyTarget.One receiver, int sender, SectionReductions.Piece piece) {
    super(receiver.address(), receiver.incarnation(), sender);
    this.piece = piece;
  }

  @Override
  protected void deliver(TaskContext context, Resident receiver) {
    context.sender().openHere(new Arrived(receiver, piece));
    context.executor().discardElapsedTime();
  }

  @Override
  protected String describe() {
    return "the result of a reduction over a " + piece.section();
  }
}
