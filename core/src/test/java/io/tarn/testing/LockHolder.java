package io.tarn.testing;

import static io.tarn.testing.Rows.row;

import io.tarn.storage.Storages;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** A process that stops in the middle of a commit, with the table's lock in its hand. */
public final class LockHolder {
    static final String HOLDING = "holding";

    private LockHolder() {}

    public static void main(String[] arguments) {
        Map<String, String> options = ChildJvm.optionsIn(arguments);
        ObservedStorage storage = new ObservedStorage(Storages.open(options));
        storage.listen((operation, location, moment) -> {
            if (operation.equals("createExclusively") && location.name().startsWith("snapshot-")) {
                System.out.println(HOLDING);
                while (true) {
                    LockSupport.park();
                }
            }
        });
        TableFixtures.insert(Warehouses.open(options, storage).table(TableFixtures.NAME), row(1, "a"));
    }
}
