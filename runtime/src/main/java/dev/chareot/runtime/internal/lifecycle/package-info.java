/**
 * Creates collections, and inserts and deletes their chares.
 *
 * <p>A chare is enrolled in every {@link dev.chareot.runtime.internal.scheduling.Membership} that
 * counts it before it can run, and an address is reused only after its home has heard of the
 * deletion. {@link dev.chareot.runtime.internal.lifecycle.FirstChares} is shared by a JVM's
 * threads; the rest belongs to one worker's.
 */
@NullMarked
package dev.chareot.runtime.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
