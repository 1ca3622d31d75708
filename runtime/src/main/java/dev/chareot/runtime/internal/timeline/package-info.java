/**
 * Captures the tasks and messages of the first few steps of each phase, and predicts step times
 * from them. Each worker's thread owns its recorder. The root's thread hands a phase's logs to a
 * prediction thread, so the run does not wait for the network model.
 *
 * <p>A task is in the window if its message was sent from the window, or if its chare's step is.
 * What is kept must not depend on the order in which this host happened to deliver messages. A
 * message that came a step early would otherwise chain one chare's work to another's, so each
 * chare's tasks are put in the order of their steps, a resumption goes first in its step, and a
 * part that reached a gather early goes just before that gather's handler.
 */
@NullMarked
package dev.chareot.runtime.internal.timeline;

import org.jspecify.annotations.NullMarked;
