package dev.chareot.apps.internal.pagerank;

/**
 * A graph's size and its cut into equal parts of consecutive pages: all that every JVM knows of it.
 *
 * @param senders for each part, how many parts link to it
 */
record PageLayout(int pages, int links, int[] senders) {
  int parts() {
    return senders.length;
  }

  int firstPage(int part) {
    return (int) (((long) part * pages + parts() - 1) / parts());
  }

  int size(int part) {
    return firstPage(part + 1) - firstPage(part);
  }

  int partOf(int page) {
    return (int) ((long) page * parts() / pages);
  }
}
