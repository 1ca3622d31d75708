/**
 * Assembles a self-contained page from the HTML, style sheet and scripts beside it, and serves it.
 * Data is escaped so that it cannot become markup, and the server answers only GET and HEAD, for
 * the allowed host names. Nothing here changes once it is built, so the dashboard's threads share
 * it.
 */
@NullMarked
package dev.chareot.monitoring.internal.page;

import org.jspecify.annotations.NullMarked;
