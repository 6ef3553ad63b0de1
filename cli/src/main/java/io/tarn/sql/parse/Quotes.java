package io.tarn.sql.parse;

/** Writes names and text so that SQL reads them back unchanged. */
public final class Quotes {
    private Quotes() {}

    public static String name(String name) {
        return enclose("\"", name);
    }

    /** A name in Flink's spelling. */
    public static String backQuoted(String name) {
        return enclose("`", name);
    }

    public static String text(String text) {
        return enclose("'", text);
    }

    private static String enclose(String quote, String text) {
        return quote + text.replace(quote, quote + quote) + quote;
    }
}
