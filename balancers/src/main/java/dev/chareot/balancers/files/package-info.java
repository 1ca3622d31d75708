/**
 * Graphs and mappings in files. {@link dev.chareot.balancers.files.Workload#reader} reads every
 * kind of graph file.
 *
 * <p>A reader refuses a file with an {@link IllegalArgumentException} whose message is fit to show
 * a user: it names the file, the line and the cause.
 *
 * <p>Files are read and written on the caller's thread. A workload is immutable; its reader and a
 * recording are not thread-safe.
 */
@NullMarked
package dev.chareot.balancers.files;

import org.jspecify.annotations.NullMarked;
