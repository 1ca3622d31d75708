package dev.chareot.balancers.internal.files;

/** Three switches written as one decimal number, such as {@code 011}, as METIS and Scotch do. */
record FormatFlags(boolean hundreds, boolean tens, boolean units) {
  static final FormatFlags NONE = new FormatFlags(false, false, false);

  static FormatFlags read(WordScanner scanner, String what) {
    String code = scanner.word(what);
    if (!code.matches("0*[01]{1,3}")) {
      throw scanner.error(
          "%s %s is not up to three digits of 0 or 1".formatted(what, WordScanner.quote(code)));
    }
    int bits = Integer.parseInt(code, 2);
    return new FormatFlags((bits & 0b100) != 0, (bits & 0b010) != 0, (bits & 0b001) != 0);
  }
}
