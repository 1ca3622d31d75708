/**
 * NAMD's topology-aware balancer, after Bhatele and Kalé: patches are laid on the machine as a
 * grid, and computes go between them. Dropping proxies never moves a patch or raises the hop-bytes.
 * The strategy keeps no state between calls, and runs on the caller's thread.
 */
@NullMarked
package dev.chareot.balancers.internal.namd;

import org.jspecify.annotations.NullMarked;
