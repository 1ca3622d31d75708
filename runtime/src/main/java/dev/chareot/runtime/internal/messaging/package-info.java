/** From a call on a proxy to an envelope on its way: entry methods, callbacks and batching. */
@NullMarked
package dev.chareot.runtime.internal.messaging;

import org.jspecify.annotations.NullMarked;
