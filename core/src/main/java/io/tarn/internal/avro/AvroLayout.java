package io.tarn.internal.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The schema in which a caller codes its records, and the translations from the schemas that files were seen to have. */
public final class AvroLayout {
    static final byte[] MAGIC = {'O', 'b', 'j', 1};
    static final String SCHEMA_KEY = "avro.schema";
    static final String CODEC_KEY = "avro.codec";
    static final int SYNC_BYTES = 16;

    private static final int MAX_TRANSLATIONS = 16;

    final byte[] json;
    private final Map<ByteBuffer, Translation> translations = new ConcurrentHashMap<>();

    public AvroLayout(String schemaJson) {
        json = schemaJson.getBytes(UTF_8);
    }

    /** How to read a file with this schema; null if its records are in this layout already. */
    @Nullable
    Translation translationFrom(byte[] writerJson) {
        if (Arrays.equals(writerJson, json)) {
            return null;
        }
        Translation translation = translations.get(ByteBuffer.wrap(writerJson));
        if (translation == null) {
            translation = new Translation("record", AvroSchema.parse(writerJson), AvroSchema.parse(json));
            if (translations.size() >= MAX_TRANSLATIONS) {
                translations.clear();
            }
            translations.put(ByteBuffer.wrap(writerJson), translation);
        }
        return translation.isIdentical() ? null : translation;
    }
}
