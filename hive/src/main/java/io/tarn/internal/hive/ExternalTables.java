package io.tarn.internal.hive;

import static io.tarn.internal.schema.PlainSchemas.PATH;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which tables are external, and which of them adopt files that are there already. */
record ExternalTables(HiveSettings settings, Storage storage) {
    private static final Option<Boolean> EXTERNAL = Option.flag("external", false, "A drop keeps the table's files.");

    boolean isExternal(Map<String, String> options) {
        return settings.createsExternal || options.containsKey(PATH) || EXTERNAL.get(options);
    }

    Optional<Location> path(Map<String, String> options) {
        return Optional.ofNullable(options.get(PATH)).map(path -> {
            if (path.isBlank()) {
                throw TarnException.invalidArgument("The option 'path' is empty. Name a directory, or leave it out.");
            }
            return settings.locate(path);
        });
    }

    /** The stored schema of a table that a definition names. Whatever the definition states must be true of it. */
    Optional<TableSchema> adopt(TableName name, TableDefinition definition, Location place) {
        return new SchemaStore(storage, place).latest().map(stored -> {
            Map<String, String> placing = new HashMap<>(definition.options());
            placing.keySet().retainAll(List.of(PATH, EXTERNAL.key()));
            Map<String, String> options = new HashMap<>(stored.options());
            options.remove(PATH);
            options.putAll(placing);
            TableSchema adopted = stored.withOnlyOptions(options);
            difference(definition, adopted).ifPresent(difference -> {
                throw TarnException.invalidArgument("Cannot create " + name + ": the table in " + place + " has "
                        + difference + ". Define it as it is, or choose another place.");
            });
            return adopted;
        });
    }

    private static Optional<String> difference(TableDefinition definition, TableSchema stored) {
        if (definition.columns().size() > 0) {
            TableSchema given = SchemaFactory.create(definition, 0);
            // As text, which leaves out ids and comments.
            if (!given.columns().toString().equals(stored.columns().toString())) {
                return Optional.of("the columns " + stored.columns().fields());
            }
            if (!given.primaryKey().equals(stored.primaryKey())
                    || !given.partitionKeys().equals(stored.partitionKeys())) {
                return Optional.of(
                        "the primary key " + stored.primaryKey() + " and the partition keys " + stored.partitionKeys());
            }
        }
        return definition.options().entrySet().stream()
                .filter(option -> !Set.of("primary-key", "partition").contains(option.getKey())
                        && !option.getValue().equals(stored.options().get(option.getKey())))
                .map(option -> "another value for '" + option.getKey() + "'")
                .findFirst();
    }
}
