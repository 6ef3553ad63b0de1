package io.tarn.internal.hive;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import org.slf4j.LoggerFactory;

/**
 * Hidden files beside directories whose names do not say which table they hold: one that is being created or dropped, or
 * that was renamed in place. No table gets a claimed directory by its name, nor does a repair register one. So a
 * crash can leave files behind, but never a half table or a blocked name.
 */
record Claims(Storage storage) {
    /** A new directory beside a claimed one. */
    static Location fresh(Location directory) {
        return new Location(directory.path() + "-" + Uuids.next());
    }

    boolean isClaimed(Location directory) {
        return storage.exists(file(directory));
    }

    /** Returns false if it was claimed already. */
    boolean claim(Location directory) {
        return storage.createExclusively(file(directory), new byte[0]);
    }

    /** A claim that stays costs a later table only its plain directory name, so this fails nothing. */
    void release(Location directory) {
        try {
            storage.delete(file(directory));
        } catch (TarnException e) {
            LoggerFactory.getLogger(Claims.class).warn("An unused file was left behind. {}", e.getMessage());
        }
    }

    private static Location file(Location directory) {
        return directory.parent().child("." + directory.name() + ".claimed");
    }
}
