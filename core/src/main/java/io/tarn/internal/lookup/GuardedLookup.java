package io.tarn.internal.lookup;

import io.tarn.data.Batch;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.store.TableStore;
import io.tarn.table.KeyLookup;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.Collections;

/** Lookups under a policy, which is asked for again at each refresh. A hidden row is not found. */
public final class GuardedLookup implements KeyLookup {
    private final TableStore store;
    private final KeyLookup stored;
    private RowPolicy policy;

    private GuardedLookup(TableStore store, RowPolicy policy) {
        this.store = store;
        this.policy = policy;
        stored = new SnapshotLookup(store);
    }

    public static KeyLookup open(TableStore store) {
        return new GuardedLookup(store, ask(store));
    }

    /** Finding a row by its stored key would tell what a mask hides. */
    private static RowPolicy ask(TableStore store) {
        RowPolicy policy = store.policy();
        if (!Collections.disjoint(policy.masks().keySet(), store.schema().primaryKey())) {
            policy.refuseUnlessEmpty("look up a masked key in " + store.name());
        }
        return policy;
    }

    @Override
    public RowType keyType() {
        return stored.keyType();
    }

    @Override
    public Matches getAll(Batch keys) {
        Matches found = stored.getAll(keys);
        if (policy.isEmpty()) {
            return found;
        }
        RowType type = found.rows().type();
        int[] visible = policy.visibleRows(type).apply(found.rows());
        return new Matches(
                policy.show(found.rows(), visible, RowPolicy.nullable(type)),
                Arrays.stream(visible).map(row -> found.keyRows()[row]).toArray());
    }

    @Override
    public void refresh() {
        policy = ask(store);
        stored.refresh();
    }

    @Override
    public void close() {
        stored.close();
    }
}
