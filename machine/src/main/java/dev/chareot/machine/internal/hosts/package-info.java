/** Host names: lists of them as Slurm writes them, and which nodes a name stands for. */
@NullMarked
package dev.chareot.machine.internal.hosts;

import org.jspecify.annotations.NullMarked;
