/**
 * The modelled machine: its processors, the routes between them and the load on its links. Machines
 * are immutable, so any thread may use one.
 */
@NullMarked
package dev.chareot.machine;

import org.jspecify.annotations.NullMarked;
