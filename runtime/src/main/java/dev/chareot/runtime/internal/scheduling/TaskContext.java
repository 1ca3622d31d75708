package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.internal.model.MessageBacklog;
import dev.chareot.runtime.internal.transport.Sender;

/**
 * What a task may use of the worker that runs it. A message need not carry these, which keeps it
 * small.
 */
public record TaskContext(ChareExecutor executor, MessageBacklog.Account backlog, Sender sender) {}
