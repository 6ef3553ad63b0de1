package io.tarn.internal.csv;

import io.tarn.internal.text.TextOptions.CsvMode;
import java.util.List;

/**
 * What the rows of a file look like.
 *
 * @param names those of the fields, by position. One that is empty belongs to a field that must stay empty.
 * @param nullText the unquoted text that means NULL
 * @param hasHeader whether the row at the very start of the file is to be skipped
 */
record CsvLayout(Dialect dialect, List<String> names, String nullText, boolean hasHeader, CsvMode mode) {}
