package io.tarn.internal.catalog;

import io.tarn.schema.TableName;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Runs changes of names under the catalog's locks, or where it has none, one at a time in this process. */
record NameLocks(Optional<Locks> locks) {
    private static final Object WITHOUT_LOCKS = new Object();

    /** Locks are taken in order of name, as Paimon takes them, so that two renames cannot wait for each other. */
    void holding(Runnable change, TableName... names) {
        if (locks.isEmpty()) {
            synchronized (WITHOUT_LOCKS) {
                change.run();
            }
            return;
        }
        Deque<Locks.Lease> leases = new ArrayDeque<>();
        try {
            // A metastore that ignores letter case has one lock for t and T.
            Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            Stream.of(names)
                    .filter(name -> seen.add(name.toString()))
                    .sorted(Comparator.comparing(TableName::toString))
                    .forEach(name -> leases.push(locks.get().acquire(name)));
            change.run();
        } finally {
            leases.forEach(Locks.Lease::close);
        }
    }
}
