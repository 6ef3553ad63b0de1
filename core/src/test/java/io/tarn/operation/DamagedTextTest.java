package io.tarn.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file to load is read, or refused by name. */
final class DamagedTextTest {
    private static final String CSV =
            "Title\n\nid;day;price;note\n1;31/12/2024 6:30 PM;1.234,5;\"a\"\"\nb\"\n2;4 Mar 2024;-0,5;é\n";
    private static final String JSON =
            "[{\"id\":1,\"at\":{\"x\":[1.5e3,null]},\"s\":\"a\\\"\\u00e9\"},\n{\"id\":2,\"day\":\"2024-02-29\",\"ok\":true}]";
    private static final String MARKS = "\";,.\\\n{[]}:0/- ";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"in.csv", "in.json"})
    @Timeout(60)
    void givesRowsOrOneClearError(String name) throws IOException {
        Random random = new Random(6);
        byte[] sound = (name.endsWith("csv") ? CSV : JSON).getBytes(UTF_8);
        Path file = directory.resolve(name);
        Set<Boolean> outcomes = new HashSet<>();
        try (Catalog catalog =
                Tarn.catalog(Map.of("warehouse", directory.resolve("warehouse").toString()))) {
            for (int round = 0; round < Integer.getInteger("tarn.seeds", 1000); round++) {
                byte[] damaged = Arrays.copyOf(sound, round % 5 == 0 ? 1 + random.nextInt(sound.length) : sound.length);
                for (int i = 0; i <= round % 3; i++) {
                    damaged[random.nextInt(damaged.length)] = (byte)
                            (random.nextInt(4) == 0 ? random.nextInt() : MARKS.charAt(random.nextInt(MARKS.length())));
                }
                Files.write(file, damaged);
                try {
                    Load.of(List.of(file), TableName.parse("t")).plan(catalog, ProgressListener.NONE);
                    outcomes.add(true);
                } catch (TarnException e) {
                    assertThat(e).as("round %d", round).hasMessageContaining(name);
                    outcomes.add(false);
                }
            }
        }
        assertThat(outcomes).containsExactlyInAnyOrder(true, false);
    }
}
