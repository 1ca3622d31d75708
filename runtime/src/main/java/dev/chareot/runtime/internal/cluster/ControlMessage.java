package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.storage.StoreRequest;
import dev.chareot.runtime.observation.Detail;
import dev.chareot.runtime.observation.Reading;
import dev.chareot.runtime.observation.TraceEvent;
import dev.chareot.runtime.observation.WorkerSample;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The messages between a leader and its followers, other than their workers' envelopes. */
sealed interface ControlMessage {
  /**
   * To a follower: the program that the leader runs, the digest of its code, and whether the
   * machine names hosts.
   */
  record ProgramOffer(String program, String digest, boolean wantsHostNames)
      implements ControlMessage {}

  /** To the leader: this JVM has the same program, and was given these nodes. */
  record ProgramAccepted(String program, int[] nodes, List<String> hostNames)
      implements ControlMessage {}

  /** To the leader: this JVM does not have the same program. */
  record ProgramRejected(String reason) implements ControlMessage {}

  /** Between any two JVMs: answer at once, so that the trip of this load can be timed. */
  record Probe(int id, byte[] load) implements ControlMessage {}

  /** To a follower: measure the connection to another JVM on your host. */
  record MeasureLink(int id, Peer to) implements ControlMessage {}

  /** The answer to a {@link Probe} or, with any figures that were found, to {@link MeasureLink}. */
  record ProbeAnswer(int id, LinkEstimator.@Nullable Figures figures) implements ControlMessage {}

  /** To a follower: run the program's setup, and start workers if the roster has any for it. */
  record BeginAttempt(RunAttempt attempt, List<Peer> jvms, WorkerSettings workerSettings)
      implements ControlMessage {}

  /** The leader's settings that a follower's workers need. */
  record WorkerSettings(
      OptionalInt steps,
      Placement placement,
      LoadSource load,
      long seed,
      Detail detail,
      boolean timelines) {}

  /**
   * To the leader, before the first {@link Ready}: the digests of the read-only values and chares
   * that the setup has made.
   *
   * @param freeHeapBytes the room for chares, in a JVM that waits to join
   */
  record SetupDigests(List<Long> readOnlyDigests, long[] chares, long freeHeapBytes)
      implements ControlMessage {}

  /** To the leader: the setup is done, or the latest definitions or the new workers are in. */
  record Ready(String outline) implements ControlMessage {}

  record Define(LateDefinitions definitions) implements ControlMessage {}

  /**
   * To a follower: replace the workers by those of a new roster, which may have none for it.
   *
   * @param linkEpoch marks the batches of the new workers
   */
  record Regroup(RunAttempt attempt, int step, List<Peer> jvms, int linkEpoch)
      implements ControlMessage {}

  /** To the leader: the setup has come to a value that only the leader works out. */
  record WantSetupValue(int number) implements ControlMessage {}

  record SetupValue(byte[] value) implements ControlMessage {}

  /** To a follower, between attempts. */
  record StoreCall(int id, StoreRequest<?> request) implements ControlMessage {}

  record StoreAnswer(int id, Object answer) implements ControlMessage {}

  /** To the leader: a chare or the program's setup has failed here. */
  record Failed(String message, @Nullable RemoteFailure cause, boolean inSetup)
      implements ControlMessage {}

  /** To a follower: stop the workers. */
  record EndAttempt() implements ControlMessage {}

  /** To the leader: the workers have stopped, and their last samples have been sent. */
  record AttemptEnded() implements ControlMessage {}

  /** To the leader: this JVM asks to leave. */
  record LeaveRequest() implements ControlMessage {}

  /** To a follower: a warning, such as why it cannot join or leave yet. */
  record Notice(String text) implements ControlMessage {}

  /**
   * To a standby, before the offer: the run that it is to stand by for.
   *
   * @param attempt null if there has been none
   */
  record Briefing(RunTerms terms, RunFiles files, @Nullable RunAttempt attempt)
      implements ControlMessage {}

  /** To a standby: the program has ended its setup, or has declared more files since. */
  record FilesChanged(RunFiles files) implements ControlMessage {}

  /** To a standby: the run has a new attempt or roster. */
  record AttemptChanged(RunAttempt attempt) implements ControlMessage {}

  /** To the leader: this standby has all that the briefing asks for. */
  record CouldTakeOver() implements ControlMessage {}

  /** To the leader, at any time: this standby lacks something. */
  record CouldNotTakeOver(String reason) implements ControlMessage {}

  /** To a standby: the members have agreed that it may take over. */
  record Armed() implements ControlMessage {}

  /** To a follower: it is no longer needed. If the last run failed, this says how. */
  record Dismissed(@Nullable String failure) implements ControlMessage {}

  /**
   * Between any two JVMs: this many bytes of batches have been consumed, so the sender may send as
   * many more.
   */
  record Credit(int linkEpoch, long bytes) implements ControlMessage {}

  /** To a follower: the observer now wants this level of detail. */
  record DetailChanged(Detail detail) implements ControlMessage {}

  record Sampled(WorkerSample sample) implements ControlMessage {}

  record Published(Reading reading) implements ControlMessage {}

  record Traced(List<TraceEvent> events) implements ControlMessage {}
}
