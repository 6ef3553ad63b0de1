package io.tarn.internal.jsonrows;

import io.tarn.internal.inference.ColumnEvidence;
import io.tarn.internal.inference.Notation;
import io.tarn.internal.textform.JsonFault;
import io.tarn.internal.textform.JsonTokens;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the values in one place so far say about their type. Where they have no type in common, it is text. */
public final class ValueEvidence {
    /** An object with more names than this is a map, or each row would hold a NULL for all of them. */
    private static final int MAX_FIELDS = 200;

    private static final int MAX_COLUMNS = 10_000;

    private ColumnEvidence scalars;
    private final Map<String, ValueEvidence> fields = new LinkedHashMap<>();
    private boolean hasScalar;
    private boolean hasObject;
    private @Nullable ValueEvidence elements;
    private @Nullable ValueEvidence mapValues;

    /** The values under some names. Arrays and objects with too many names add none. */
    record Place(List<String> path, ValueEvidence values) {}

    /** Is shown a scalar, as the current text, and the place to which it belongs. */
    interface Visitor {
        void visit(ValueEvidence values, JsonTokens json);
    }

    public ValueEvidence() {
        this.scalars = new ColumnEvidence();
    }

    public ValueEvidence(ColumnEvidence scalars) {
        this.scalars = scalars;
        this.hasScalar = scalars.hasValue() || scalars.firstMisfit().isPresent();
    }

    /** Adds the object of a row, whose members are columns. */
    void addRow(JsonTokens json) {
        addObject(json, 0);
        if (fields.size() > MAX_COLUMNS) {
            throw new JsonFault(
                    json.position(),
                    "the rows have more than " + MAX_COLUMNS
                            + " different names. Put such members into a nested object.");
        }
    }

    Map<String, ValueEvidence> fields() {
        return fields;
    }

    private void add(JsonTokens json, int depth) {
        json.checkDepth(depth);
        int first = json.peek();
        if (first == '{') {
            addObject(json, depth);
            foldIfWide();
        } else if (first == '[') {
            ValueEvidence items = elements();
            for (boolean more = json.enter('[', ']'); more; more = json.hasNext(']')) {
                items.add(json, depth + 1);
            }
        } else if (!json.skipNull()) {
            json.scalar();
            hasScalar = true;
            if (first == '"') {
                scalars.addString(json.data(), json.start(), json.end());
            } else {
                scalars.addLiteral(json.data(), json.start(), json.end());
            }
        }
    }

    private void addObject(JsonTokens json, int depth) {
        hasObject = true;
        for (boolean more = json.enter('{', '}'); more; more = json.hasNext('}')) {
            json.name();
            member(json.text()).add(json, depth + 1);
        }
    }

    public void add(ValueEvidence other) {
        scalars.add(other.scalars);
        hasScalar |= other.hasScalar;
        hasObject |= other.hasObject;
        if (other.elements != null) {
            elements().add(other.elements);
        }
        if (other.mapValues != null) {
            fold().add(other.mapValues);
        }
        addFields(other);
        foldIfWide();
    }

    void addFields(ValueEvidence other) {
        other.fields.forEach((name, field) -> member(name).add(field));
    }

    public DataType type() {
        if ((hasScalar ? 1 : 0) + (hasObject ? 1 : 0) + (elements != null ? 1 : 0) > 1) {
            return DataTypes.STRING;
        }
        if (elements != null) {
            return DataTypes.array(elements.type());
        }
        if (!hasObject) {
            return scalars.type();
        }
        long distinct = fields.keySet().stream()
                .filter(name -> !name.isBlank())
                .map(ColumnMatch::fold)
                .distinct()
                .count();
        if (distinct == 0 || distinct < fields.size()) {
            return DataTypes.map(DataTypes.STRING, fold().type());
        }
        return RowType.of(fields.entrySet().stream()
                .map(field -> Field.of(field.getKey(), field.getValue().type()))
                .toList());
    }

    /** A value that keeps a column of mostly numbers, dates or flags from being one. */
    public Optional<String> strayValue() {
        return scalars.strayValue();
    }

    boolean mayHoldDates() {
        return !hasObject
                && elements == null
                && scalars.firstMisfit()
                        .filter(cell -> Notation.DAY_FIRST.reads(cell) || Notation.MONTH_FIRST.reads(cell))
                        .isPresent();
    }

    void reconsider(UnaryOperator<ColumnEvidence> reading) {
        scalars = reading.apply(scalars);
    }

    List<Place> places() {
        List<Place> found = new ArrayList<>();
        addPlaces(List.of(), found);
        return found;
    }

    private void addPlaces(List<String> path, List<Place> found) {
        found.add(new Place(path, this));
        fields.forEach((name, field) ->
                field.addPlaces(Stream.concat(path.stream(), Stream.of(name)).toList(), found));
        Stream.of(elements, mapValues).filter(Objects::nonNull).forEach(inner -> inner.addPlaces(path, found));
    }

    /** Passes again over a value that was added. */
    void revisit(JsonTokens json, Visitor visitor) {
        int first = json.peek();
        if (first == '{') {
            for (boolean more = json.enter('{', '}'); more; more = json.hasNext('}')) {
                json.name();
                member(json.text()).revisit(json, visitor);
            }
        } else if (first == '[') {
            for (boolean more = json.enter('[', ']'); more; more = json.hasNext(']')) {
                elements().revisit(json, visitor);
            }
        } else if (!json.skipNull()) {
            json.scalar();
            visitor.visit(this, json);
        }
    }

    private ValueEvidence member(String name) {
        return mapValues != null ? mapValues : fields.computeIfAbsent(name, unused -> new ValueEvidence());
    }

    private ValueEvidence elements() {
        elements = elements == null ? new ValueEvidence() : elements;
        return elements;
    }

    private void foldIfWide() {
        if (fields.size() > MAX_FIELDS) {
            fold();
        }
    }

    private ValueEvidence fold() {
        ValueEvidence values = mapValues == null ? new ValueEvidence() : mapValues;
        fields.values().forEach(values::add);
        fields.clear();
        mapValues = values;
        return values;
    }
}
