package io.tarn.internal.parquet.read;

import java.util.ArrayList;
import java.util.List;

/** Interprets a footer's schema, by the format's rules for current and legacy lists and maps. */
final class FileSchema {
    private final List<FileField> leaves = new ArrayList<>();
    private final FileField root;

    /** The levels at a place in the schema; see {@link FileField}. */
    private record Depth(int repetition, int slot, int defined) {
        Depth optional() {
            return new Depth(repetition, slot, defined + 1);
        }

        Depth repeated() {
            return new Depth(repetition + 1, defined + 1, defined + 1);
        }
    }

    FileSchema(SchemaElement message) {
        root = group(message, "", new Depth(0, 0, 0));
    }

    FileField root() {
        return root;
    }

    List<FileField> leaves() {
        return leaves;
    }

    private FileField field(SchemaElement element, String path, Depth parent) {
        if (element.repetition() == SchemaElement.REPEATED) {
            return node(FileField.Shape.LIST, element, path, parent, List.of(value(element, path, parent.repeated())));
        }
        return value(element, path, element.repetition() == SchemaElement.OPTIONAL ? parent.optional() : parent);
    }

    /** An element whose own repetition is already counted in {@code depth}. */
    private FileField value(SchemaElement element, String path, Depth depth) {
        if (element.type() != null) {
            FileField leaf = node(FileField.Shape.PRIMITIVE, element, path, depth, List.of());
            leaves.add(leaf);
            return leaf;
        }
        Annotation.Kind kind = element.annotation().kind();
        boolean isCollection = (kind == Annotation.Kind.LIST || kind == Annotation.Kind.MAP)
                && element.children().size() == 1
                && element.children().get(0).repetition() == SchemaElement.REPEATED;
        if (!isCollection) {
            return group(element, path, depth);
        }
        SchemaElement entry = element.children().get(0);
        if (kind == Annotation.Kind.MAP && entry.children().size() == 2) {
            return node(FileField.Shape.MAP, element, path, depth, List.of(group(entry, path, depth.repeated())));
        }
        // A map without values is read as the list of its keys.
        FileField item = wrapsElement(entry, element.name())
                ? field(entry.children().get(0), path, depth.repeated())
                : value(entry, path, depth.repeated());
        return node(FileField.Shape.LIST, element, path, depth, List.of(item));
    }

    /** False for the legacy forms in which the repeated field is itself the element. */
    private static boolean wrapsElement(SchemaElement entry, String listName) {
        return entry.children().size() == 1
                && entry.children().get(0).repetition() != SchemaElement.REPEATED
                && !entry.name().equals("array")
                && !entry.name().equals(listName + "_tuple");
    }

    private FileField group(SchemaElement element, String path, Depth depth) {
        List<FileField> members = new ArrayList<>();
        for (SchemaElement child : element.children()) {
            members.add(field(child, path.isEmpty() ? child.name() : memberPath(path, child.name()), depth));
        }
        return node(FileField.Shape.GROUP, element, path, depth, members);
    }

    /** Shortens a long prefix, which every member would otherwise copy. */
    private static String memberPath(String path, String name) {
        int most = 200;
        return (path.length() > most ? path.substring(0, most) + ".." : path) + "." + name;
    }

    private FileField node(
            FileField.Shape shape, SchemaElement element, String path, Depth depth, List<FileField> children) {
        return new FileField(
                shape, element, path, depth.repetition, depth.slot, depth.defined, children, leaves.size());
    }
}
