package dev.chareot.runtime.internal.scheduling;

/**
 * State that a protocol keeps for one chare. It moves with the chare, and only that protocol reads
 * it.
 */
public interface ChareAttachment {
  /** An attachment that checkpoints keep too. */
  interface Saved extends ChareAttachment {}
}
