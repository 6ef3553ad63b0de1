package io.tarn.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Map;
import java.util.TreeMap;

/** The entries of one directory whose names are a prefix and a name that a user chose, such as {@code tag-v1}. */
record NamedFiles(Storage storage, Location parent, String kind) {
    /** Most file systems allow 255 bytes, of which the prefix takes some. */
    private static final int MAX_NAME_BYTES = 240;

    /** Refuses a name that would lead out of the directory. */
    Location locate(String name) {
        if (name.isBlank()
                || name.getBytes(UTF_8).length > MAX_NAME_BYTES
                || name.chars().anyMatch(c -> c == '/' || c == '\\' || Character.isISOControl(c))) {
            throw TarnException.invalidArgument("The name of a " + kind + " takes 1 to " + MAX_NAME_BYTES
                    + " bytes, and no slash or control character. Choose another.");
        }
        return parent.child(kind).child(kind + "-" + name);
    }

    /** By name, in order. */
    Map<String, FileStatus> list() {
        Map<String, FileStatus> named = new TreeMap<>();
        for (FileStatus entry : storage.list(parent.child(kind))) {
            String name = entry.location().name();
            if (name.startsWith(kind + "-")) {
                named.put(name.substring(kind.length() + 1), entry);
            }
        }
        return named;
    }

    TarnException missing(String name) {
        return TarnException.notFound(
                "There is no " + kind + " '" + name + "' in " + parent + "." + Suggestions.hint(name, list().keySet()));
    }
}
