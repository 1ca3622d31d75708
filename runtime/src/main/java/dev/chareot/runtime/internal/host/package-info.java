/** What drives workers: the contract, and the Akka actors that fulfil it in production. */
@NullMarked
package dev.chareot.runtime.internal.host;

import org.jspecify.annotations.NullMarked;
