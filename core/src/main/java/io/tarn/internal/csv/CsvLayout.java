package io.tarn.internal.csv;

import io.tarn.internal.text.TextOptions.CsvMode;
import java.util.List;

/**
 * What the rows of a file look like.
 *
 * @param names those of the fields, by position. One that is empty belongs to a field that must stay empty.
 * @param nullText the unquoted text that means NULL
 * @param quotesNull whether that text means NULL in quotes too
 * @param hasHeader whether the row at the very start of the file is to be skipped
 * @param footerAdvice what an error says to do about lines below the rows
 */
record CsvLayout(
        Dialect dialect,
        List<String> names,
        String nullText,
        boolean quotesNull,
        boolean hasHeader,
        CsvMode mode,
        String footerAdvice) {}
