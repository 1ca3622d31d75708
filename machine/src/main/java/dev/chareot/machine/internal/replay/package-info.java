/**
 * Stores recorded tasks and messages, and replays them on the network model under any mapping. A
 * task graph never changes once it is built, so several threads may replay it at once. Each replay
 * runs on its caller's thread, and the same input always gives the same prediction.
 */
@NullMarked
package dev.chareot.machine.internal.replay;

import org.jspecify.annotations.NullMarked;
