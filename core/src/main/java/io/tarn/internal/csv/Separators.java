package io.tarn.internal.csv;

import io.tarn.error.TarnException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds a file's separator from its first rows. */
final class Separators {
    private static final byte[] CANDIDATES = {',', ';', '\t', '|'};
    private static final int SAMPLE_ROWS = 50;

    private Separators() {}

    static boolean isCandidate(byte value) {
        for (byte candidate : CANDIDATES) {
            if (value == candidate) {
                return true;
            }
        }
        return false;
    }

    static String describe(byte separator) {
        return separator == '\t' ? "tabs" : "'" + (char) separator + "'";
    }

    /**
     * The candidate that splits the header, and the rows into as many fields. Where none does, it is the likeliest, so
     * that reading fails at the row that does not fit.
     *
     * @param whole whether the sample reaches the end of the file
     */
    static byte find(byte[] sample, int length, boolean whole, String fileName) {
        List<Shape> shapes = new ArrayList<>();
        for (byte candidate : CANDIDATES) {
            shapes.add(shapeOf(sample.clone(), length, whole, candidate));
        }
        List<Shape> fitting = shapes.stream().filter(Shape::isRectangular).toList();
        if (fitting.size() > 1) {
            throw TarnException.invalidData(fileName + ", line 1: the separator could be "
                    + describe(fitting.get(0).separator) + " or " + describe(fitting.get(1).separator)
                    + ". Put the column names in double quotes to settle it.");
        }
        if (fitting.size() == 1) {
            return fitting.get(0).separator;
        }
        Shape widest = Collections.max(shapes, Comparator.comparingInt(Shape::headerFields));
        if (widest.headerFields > 1) {
            return widest.separator;
        }
        // One column, unless most rows split: then the first line is a title, which must not pass for the header.
        Shape busiest = Collections.max(shapes, Comparator.comparingInt(Shape::splitRows));
        return 2 * busiest.splitRows > busiest.rows ? busiest.separator : CANDIDATES[0];
    }

    private static Shape shapeOf(byte[] text, int length, boolean whole, byte separator) {
        FieldSplitter fields = new FieldSplitter(
                text,
                length,
                Dialect.separatedBy(String.valueOf((char) separator)).withSpaces(true));
        int headerFields = 0;
        int rows = 0;
        int fittingRows = 0;
        int splitRows = 0;
        for (fields.skipBlankLines(); fields.hasMore() && rows < SAMPLE_ROWS; fields.skipBlankLines()) {
            int count = 0;
            boolean wellFormed;
            do {
                wellFormed = fields.next();
                count++;
            } while (wellFormed && !fields.rowEnded());
            if (headerFields == 0) {
                headerFields = count;
            } else if (whole || (wellFormed && fields.hasMore())) {
                rows++;
                fittingRows += wellFormed && count == headerFields ? 1 : 0;
                splitRows += count > 1 ? 1 : 0;
            }
            if (!wellFormed) {
                break;
            }
        }
        return new Shape(separator, headerFields, rows, fittingRows, splitRows);
    }

    /** How a separator splits the header and the rows after it. */
    private record Shape(byte separator, int headerFields, int rows, int fittingRows, int splitRows) {
        boolean isRectangular() {
            return headerFields > 1 && fittingRows == rows;
        }
    }
}
