package io.tarn.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.options.Option;
import io.tarn.testing.GeneratedDocs;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class OptionReferenceTest {
    private static final String INTRODUCTION = """
            # Table options

            Set options with `WITH (...)` in `tarn sql`, `--option` in `tarn load`, or `TableDefinition.withOption`.
            The keys are Paimon's; Tarn's own start with `tarn.`. A bad value or a near miss of a known key is refused,
            and other keys are stored and ignored. [Compatibility](compatibility.md) lists the options whose features
            are refused.

            | Option | Default | Takes | Meaning |
            |---|---|---|---|
            """;

    @Test
    void theReferenceListsEveryOption() throws IOException {
        String rows = TableOptions.all().stream()
                .sorted(Comparator.comparing(Option::key))
                .map(option -> "| `%s` | %s | %s | %s |\n"
                        .formatted(
                                option.key(),
                                option.defaultText() == null
                                                || option.defaultText().isEmpty()
                                        ? ""
                                        : "`" + option.defaultText() + "`",
                                option.expected(),
                                option.description()))
                .collect(Collectors.joining());
        GeneratedDocs.assertCurrent("options.md", INTRODUCTION + rows);
    }

    @Test
    void keysAreUniqueAndDefaultsParse() {
        assertThat(TableOptions.all()).map(Option::key).doesNotHaveDuplicates();
        assertThat(TableOptions.all())
                .allMatch(option -> option.find(Map.of()).isPresent() == (option.defaultText() != null));
    }
}
