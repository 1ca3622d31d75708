/**
 * Reliable links between the JVMs of a cluster, and the news that one is lost. Akka Cluster keeps
 * the membership and Artery carries the frames; neither shows outside this package.
 */
@NullMarked
package dev.chareot.runtime.internal.network;

import org.jspecify.annotations.NullMarked;
