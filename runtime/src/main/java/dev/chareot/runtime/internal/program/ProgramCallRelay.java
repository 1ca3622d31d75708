package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.invocation.MessageSink;
import dev.chareot.runtime.internal.model.MessageBacklog;

/** Sends the program's calls on from one worker, and counts them in that worker's backlog. */
public record ProgramCallRelay(MessageSink worker, MessageBacklog.Account backlog) {}
