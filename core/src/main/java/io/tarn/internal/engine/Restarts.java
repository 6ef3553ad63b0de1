package io.tarn.internal.engine;

import io.tarn.data.IntVector;
import io.tarn.data.RowKind;

/**
 * Versions parted where a key is deleted and then written again. Folded together they would become one addition, and the
 * delete would no longer hide what older runs hold.
 *
 * @param ended for each such key, its versions up to its last -D that another version follows
 * @param current for every key, the other versions
 */
public record Restarts(Versions ended, Versions current) {
    public static Restarts of(Versions versions, IntVector kinds) {
        Part ended = new Part(versions);
        Part current = new Part(versions);
        for (int key = 0; key < versions.keyCount(); key++) {
            int from = versions.starts()[key];
            int to = versions.starts()[key + 1];
            int restart = to - 1;
            while (restart > from && kinds.get(versions.order()[restart - 1]) != RowKind.DELETE.code()) {
                restart--;
            }
            ended.add(from, restart);
            current.add(restart, to);
        }
        return new Restarts(ended.build(), current.build());
    }

    private static final class Part {
        private final int[] source;
        private final int[] starts;
        private final int[] order;
        private int keyCount;

        Part(Versions whole) {
            source = whole.order();
            starts = new int[whole.keyCount() + 1];
            order = new int[whole.rowCount()];
        }

        void add(int from, int to) {
            if (from < to) {
                System.arraycopy(source, from, order, starts[keyCount], to - from);
                starts[keyCount + 1] = starts[keyCount] + to - from;
                keyCount++;
            }
        }

        Versions build() {
            return new Versions(keyCount, starts, order);
        }
    }
}
