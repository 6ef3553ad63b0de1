package io.tarn.internal.format;

import io.tarn.error.TarnException;
import java.util.Collection;
import java.util.List;

/** How the columns that a reader wants are found among those of a file. */
public enum NameMatch {
    EXACT,
    /** For other writers' files: Hive and Spark ignore letter case. An exact match still wins. */
    ANY_CASE;

    /** The name under which a file has a column; the wanted one if it has none. */
    public String among(Collection<String> stored, String wanted) {
        if (this == EXACT || stored.contains(wanted)) {
            return wanted;
        }
        List<String> alike = stored.stream().filter(wanted::equalsIgnoreCase).toList();
        if (alike.size() > 1) {
            throw TarnException.invalidData(
                    "The column '" + wanted + "' could be any of " + alike + ". Spell it as the file does.");
        }
        if (alike.isEmpty() && stored.contains("_col0") && stored.stream().allMatch(name -> name.startsWith("_col"))) {
            throw TarnException.unsupported("The file has no column '" + wanted
                    + "', only numbered ones, as Hive 1 wrote them. Name the table's columns _col0, _col1 and so on.");
        }
        return alike.isEmpty() ? wanted : alike.get(0);
    }
}
