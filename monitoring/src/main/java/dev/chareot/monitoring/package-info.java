/** Shows a run: its progress while it goes, and its phases as a table or JSON when it is over. */
@NullMarked
package dev.chareot.monitoring;

import org.jspecify.annotations.NullMarked;
