package io.tarn.internal.orc;

import io.tarn.internal.concurrent.Allowance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VoidColumnVector;
import org.apache.orc.RecordReader;

/**
 * Charges the elements of a batch's lists and maps before the library allocates them. Statistics cannot say how many
 * there are, since they leave out nulls.
 */
final class ListMemory {
    /** A value in the library's vector and in Tarn's. */
    private static final long BYTES_EACH_VALUE = 32;

    private final VectorizedRowBatch batch;
    private final Allowance memory = Allowance.part();
    private final List<StandIn> standIns = new ArrayList<>();

    ListMemory(VectorizedRowBatch batch) {
        this.batch = batch;
        if (Allowance.isLimited()) {
            watch(batch.cols);
        }
    }

    /** Returns the number of vectors that grow with these. */
    private int watch(ColumnVector... vectors) {
        int count = vectors.length;
        for (ColumnVector vector : vectors) {
            if (vector instanceof StructColumnVector struct) {
                count += watch(struct.fields);
            } else if (vector instanceof ListColumnVector list) {
                standIns.add(new StandIn(list.child, watch(list.child), child -> list.child = child));
            } else if (vector instanceof MapColumnVector map) {
                standIns.add(new StandIn(map.keys, watch(map.keys, map.values), keys -> map.keys = keys));
            }
        }
        return count;
    }

    /** Reads the next rows into the batch, if there are any. */
    boolean fill(RecordReader records) throws IOException {
        standIns.forEach(standIn -> standIn.place.accept(standIn));
        try {
            return records.nextBatch(batch);
        } finally {
            standIns.forEach(StandIn::leave);
        }
    }

    void release() {
        memory.release();
    }

    /** Has the place of the elements' vector until the library says how large that must be. */
    private final class StandIn extends VoidColumnVector {
        private final ColumnVector elements;
        private final int width;
        private final Consumer<ColumnVector> place;
        private int chargedSize;

        StandIn(ColumnVector elements, int width, Consumer<ColumnVector> place) {
            super(1);
            this.elements = elements;
            this.width = width;
            this.place = place;
        }

        @Override
        public void reset() {
            elements.reset();
        }

        @Override
        public void ensureSize(int size, boolean preserveData) {
            if (size > chargedSize) {
                memory.take(BYTES_EACH_VALUE * width * (size - chargedSize));
                chargedSize = size;
            }
            leave();
            elements.ensureSize(size, preserveData);
        }

        void leave() {
            place.accept(elements);
        }
    }
}
