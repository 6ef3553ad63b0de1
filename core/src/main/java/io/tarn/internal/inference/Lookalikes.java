package io.tarn.internal.inference;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Text that a person would take for a number, a date or a missing value, and that a load keeps as it is. */
public final class Lookalikes {
    private static final Set<String> MISSING = Set.of("na", "n/a", "#n/a", "null", "none", "nan", "\\n");
    private static final String AMOUNT = "[-\u2212]?\\d[\\d.,' \u00A0]*";
    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
    private static final Pattern VALUE = Pattern.compile(
            String.join(
                    "|",
                    "-?\\p{Sc} ?" + AMOUNT,
                    AMOUNT + "[\\p{Sc}%-]",
                    "\\(\\p{Sc}?" + AMOUNT + "\\)",
                    "-?\\d+(?:[.,]\\d+)? (?:[kmc]?[gml]|ft|lb|ms|s|min|h|usd|eur)",
                    "\\d{1,4}([-/.])\\d\\d?\\1\\d{1,4}(?:[ T]\\d\\d?:.*)?",
                    "(?:\\d\\d?[- ]" + MONTH + "|" + MONTH + " \\d\\d?,?)[- ]\\d{2,4}(?: .*)?"),
            Pattern.CASE_INSENSITIVE);

    private Lookalikes() {}

    public static boolean meansMissing(String cell) {
        return MISSING.contains(cell.strip().toLowerCase(Locale.ROOT));
    }

    /** Such as {@code $5}, {@code 12%}, {@code (17.5)}, {@code 3 kg} or {@code 31/12/24}. */
    public static boolean resemblesValue(String cell) {
        return VALUE.matcher(cell.strip()).matches();
    }
}
