/**
 * A reader for each format of graph file, the writer of recordings, and the scanners that they
 * share. A malformed file is refused with its name and, where there is one, the line; a header that
 * claims too large a graph is refused before memory is allocated for it. A reader serves one file,
 * on the caller's thread.
 */
@NullMarked
package dev.chareot.balancers.internal.files;

import org.jspecify.annotations.NullMarked;
