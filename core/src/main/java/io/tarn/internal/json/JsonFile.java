package io.tarn.internal.json;

import io.tarn.error.TarnException;
import java.util.function.Function;

/** Reads a metadata file that is one JSON object with a {@code version}. */
public final class JsonFile {
    private JsonFile() {}

    /** Converts the content, naming the file in any failure. */
    public static <T> T read(Object file, byte[] content, int newestVersion, Function<JsonObject, T> convert) {
        try {
            JsonObject json = JsonObject.of(Json.parse(content));
            long version = json.number("version", 1);
            if (version > newestVersion) {
                throw TarnException.unsupported("Its format version is " + version + ", and Tarn knows versions up to "
                        + newestVersion + ". Use the program that wrote the table.");
            }
            return convert.apply(json);
        } catch (IllegalArgumentException e) {
            throw TarnException.corruptFile(file, String.valueOf(e.getMessage()), e);
        } catch (TarnException e) {
            throw e.at("Cannot read " + file);
        }
    }
}
