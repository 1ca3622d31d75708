/**
 * Reads machine names, presets, machine files and files of flows. A bad or unknown setting is
 * refused with a message that names its place, and a machine file cannot include other files.
 * Reading runs on the caller's thread, and the machine description that it gives is immutable.
 */
@NullMarked
package dev.chareot.machine.internal.file;

import org.jspecify.annotations.NullMarked;
