package dev.chareot.cli.internal.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.chareot.benchmarks.ResultTable;
import java.util.ArrayList;
import java.util.List;

/** A study's results, in the JSON form that all benchmarks share. */
record StudyJson(String name, List<Result> results) {
  /** One cell of a table. */
  record Result(@JsonProperty("case") String name, double value, String unit) {}

  /** Lists every cell of the tables as one result. */
  static StudyJson of(String name, List<ResultTable> tables) {
    List<Result> results = new ArrayList<>();
    for (ResultTable table : tables) {
      for (String point : table.points()) {
        for (String series : table.series()) {
          String cell = "%s; %s %s; %s".formatted(table.title(), table.axis(), point, series);
          results.add(new Result(cell, table.value(point, series), table.unit()));
        }
      }
    }
    return new StudyJson(name, results);
  }
}
