/**
 * Finds chares that move, appear and disappear. Each worker's thread owns its {@link
 * dev.chareot.runtime.internal.location.Router}.
 *
 * <p>Every address has a <em>home</em> worker, which holds the only authoritative record of it.
 * Other workers keep hints, which may be stale or evicted at any time. A message follows only
 * locations newer than the last one that it followed, so it can never go round in a cycle. With
 * none to follow it goes home, and waits there for an update if it must. An update always comes,
 * because each arrival and each deletion is reported to the home. A message that needed forwarding
 * repairs its sender's hint on delivery.
 */
@NullMarked
package dev.chareot.runtime.internal.location;

import org.jspecify.annotations.NullMarked;
