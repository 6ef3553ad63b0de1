package io.tarn.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.options.Option;
import io.tarn.testing.GeneratedDocs;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class OptionReferenceTest {
    private static final String INTRODUCTION = """
            # Table options

            Set options with `WITH (...)` in `tarn sql`, `--option` in `tarn load`, or `TableDefinition.withOption`.
            The keys are Paimon's; Tarn's own start with `tarn.`. A bad value or a near miss of a known key is refused,
            and other keys are stored and ignored. [Compatibility](compatibility.md) lists the options whose features
            are refused.

            """;

    @Test
    void theReferenceListsEveryOption() throws IOException {
        GeneratedDocs.assertCurrent("options.md", INTRODUCTION + GeneratedDocs.tableOf(TableOptions.all()));
    }

    @Test
    void keysAreUniqueAndDefaultsParse() {
        assertThat(TableOptions.all()).map(Option::key).doesNotHaveDuplicates();
        assertThat(TableOptions.all())
                .allMatch(option -> option.find(Map.of()).isPresent() == (option.defaultText() != null));
    }
}
