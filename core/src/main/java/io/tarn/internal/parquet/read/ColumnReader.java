package io.tarn.internal.parquet.read;

import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.format.ReadRequest;
import io.tarn.storage.ByteRange;
import io.tarn.storage.Location;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one top-level column as a requested type. Rows are numbered within the row group; see {@link LeafReader}. */
final class ColumnReader {
    private final Workspace workspace;
    private final Field column;
    private final List<LeafReader> leaves = new ArrayList<>();
    /** Absent for {@link ReadRequest#POSITION}. */
    private final @Nullable Assembler assembler;

    private long[] positions = Buffers.NO_LONGS;
    private long groupFirstRow;
    private int rowCount;

    ColumnReader(Workspace workspace, Field column) {
        this.workspace = workspace;
        this.column = column;
        try {
            boolean isPosition = column.name().equals(ReadRequest.POSITION.name());
            assembler =
                    isPosition ? null : bind(workspace.footer.column(column.name(), workspace.names), column.type());
        } catch (ReadFailure e) {
            throw named(e);
        }
    }

    private Assembler bind(@Nullable FileField field, DataType type) {
        if (field == null) {
            return new Assembler.Missing(type);
        }
        FileField.Shape shape = field.shape();
        int firstLeaf = leaves.size();
        if (shape == FileField.Shape.PRIMITIVE && field.annotation().kind() == Annotation.Kind.ALWAYS_NULL) {
            return new Assembler.Missing(type);
        }
        if (shape == FileField.Shape.PRIMITIVE && type instanceof ScalarType scalar) {
            return primitive(field, Conversion.of(field, scalar));
        }
        if (shape == FileField.Shape.GROUP && type instanceof RowType row) {
            Map<String, FileField> byName = field.members();
            List<Assembler> members = new ArrayList<>();
            for (Field member : row.fields()) {
                members.add(bind(byName.get(workspace.names.among(byName.keySet(), member.name())), member.type()));
            }
            return group(field, row, members, firstLeaf);
        }
        if (shape == FileField.Shape.LIST && type instanceof ArrayType array) {
            Assembler elements = bind(field.children().get(0), array.element());
            if (leaves.size() == firstLeaf) {
                addLevelsOnly(field);
            }
            return new Assembler.Repeated(field, array.element(), elements, leaves.get(firstLeaf).levels);
        }
        if (shape == FileField.Shape.MAP && (type instanceof MapType || type instanceof MultisetType)) {
            FileField entry = field.children().get(0);
            RowType pair = (RowType) type.children().get(0);
            List<Assembler> members = List.of(
                    bind(entry.children().get(0), pair.typeAt(0)),
                    bind(entry.children().get(1), pair.typeAt(1)));
            Assembler entries = group(entry, pair, members, firstLeaf);
            return new Assembler.Repeated(field, pair, entries, leaves.get(firstLeaf).levels);
        }
        throw Conversion.incompatible(FileTypes.of(field, location()), type);
    }

    private Assembler primitive(FileField field, Conversion conversion) {
        LeafReader leaf = LeafReader.of(workspace, field);
        leaves.add(leaf);
        return new Assembler.Primitive(leaf, conversion);
    }

    private Assembler group(FileField field, RowType type, List<Assembler> members, int firstLeaf) {
        if (leaves.size() == firstLeaf) {
            addLevelsOnly(field);
        }
        return new Assembler.Group(field, type, members, leaves.get(firstLeaf).levels);
    }

    /** Where none of the requested leaves exists, another must tell which slots are null and how long lists are. */
    private void addLevelsOnly(FileField parent) {
        FileField field = parent;
        while (!field.children().isEmpty()) {
            field = field.children().get(0);
        }
        if (field.shape() != FileField.Shape.PRIMITIVE) {
            throw ReadFailure.unsupported("it is a group without members. Drop the column");
        }
        leaves.add(LeafReader.of(workspace, field));
    }

    Field column() {
        return column;
    }

    int leafCount() {
        return leaves.size();
    }

    void enter(Footer.RowGroup group) {
        groupFirstRow = group.firstRow;
        for (LeafReader leaf : leaves) {
            leaf.enter(group);
        }
    }

    /** Adds the places of this column's chunks in the row group that it has entered. */
    void addRanges(List<ByteRange> ranges) {
        try {
            for (LeafReader leaf : leaves) {
                Chunk chunk = leaf.pages().chunk();
                ranges.add(new ByteRange(chunk.start(), chunk.compressedBytes));
            }
        } catch (ReadFailure e) {
            throw named(e);
        }
    }

    /** How many rows from {@code first} on fit a batch: at least one, and at most {@code wanted}. */
    int limit(long first, int wanted) {
        try {
            int count = wanted;
            for (LeafReader leaf : leaves) {
                count = leaf.limit(first, count);
            }
            return count;
        } catch (ReadFailure e) {
            throw named(e);
        }
    }

    /** Adds rows to the batch. */
    void append(long first, int count) {
        try {
            for (LeafReader leaf : leaves) {
                leaf.append(first, count);
            }
        } catch (ReadFailure e) {
            throw named(e);
        }
        if (assembler == null) {
            positions = Buffers.fit(positions, (long) rowCount + count);
            for (int i = 0; i < count; i++) {
                positions[rowCount + i] = groupFirstRow + first + i;
            }
        }
        rowCount += count;
    }

    /** The rows added since the last call. The vector is valid until this reader is used again. */
    Vector finish() {
        int count = rowCount;
        rowCount = 0;
        if (assembler == null) {
            return new LongVector(count, positions, null);
        }
        try {
            Vector vector = Assembler.checkNulls(assembler.assemble(count), column.type(), null);
            for (LeafReader leaf : leaves) {
                leaf.clear();
            }
            return vector;
        } catch (ReadFailure e) {
            throw named(e);
        }
    }

    /** Every value that the column has in the row group, if its dictionary is known to hold them all. */
    @Nullable
    Vector distinctValues() {
        try {
            return assembler instanceof Assembler.Primitive primitive
                            && leaves.get(0).pages().chunk().isFullyCoded()
                    ? primitive.dictionary()
                    : null;
        } catch (ReadFailure e) {
            throw named(e);
        }
    }

    private Location location() {
        return workspace.footer.bytes().location();
    }

    private TarnException named(ReadFailure failure) {
        return failure.in(location(), column.name());
    }
}
