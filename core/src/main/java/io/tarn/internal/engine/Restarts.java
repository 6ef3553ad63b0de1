package io.tarn.internal.engine;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.schema.TableSchema;

/**
 * Versions parted where a key is deleted and then written again. Folded together they would become one addition, and the
 * delete would no longer hide what older runs hold.
 *
 * @param ended for each such key, its versions up to the last -D that removes its row
 * @param current for every key, the other versions
 */
public record Restarts(Versions ended, Versions current) {
    /** For rows with kinds, in a table whose engine {@link MergeEngine#restartsOnDelete restarts}. */
    public static Restarts of(TableSchema schema, Batch rows, Versions versions) {
        MergeRules rules = MergeRules.of(schema);
        StepPlanner planner = new StepPlanner(rules, rules.groups(), rows.type());
        Contested contested = new Contested();
        contested.find(versions);
        IntVector mergedKinds = requireNonNull(planner.plan(rows, contested));
        int[] endedCounts = new int[versions.keyCount()];
        for (int c = 0; c < contested.count; c++) {
            int key = contested.keys[c];
            if (!RowKind.retracts(mergedKinds.get(key))) {
                for (int i = contested.starts[c]; i < contested.starts[c + 1]; i++) {
                    if (planner.startsRowAt(i) && rows.kind(contested.rows[i]) == RowKind.DELETE) {
                        endedCounts[key] = i + 1 - contested.starts[c];
                    }
                }
            }
        }
        Part ended = new Part(versions);
        Part current = new Part(versions);
        for (int key = 0; key < versions.keyCount(); key++) {
            int from = versions.starts()[key];
            ended.add(from, from + endedCounts[key]);
            current.add(from + endedCounts[key], versions.starts()[key + 1]);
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
