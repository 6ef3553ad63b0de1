package io.tarn.internal.pvfs;

import io.tarn.internal.concurrent.Workers;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A file, or a directory with all that lies below it, in order of name. */
public record Tree(Node node, Node.Entry entry, List<Tree> children) {

    /** Lists many directories at once, since each may take a request. */
    public static Tree read(Node node, Node.Entry entry) {
        if (!entry.directory()) {
            return new Tree(node, entry, List.of());
        }
        List<Node.Entry> entries = node.children();
        Function<Node.Entry, Tree> below = child -> read(node.child(child.name()), child);
        return new Tree(
                node,
                entry,
                entries.stream().anyMatch(Node.Entry::directory)
                        ? Workers.requests().map(entries, below)
                        : entries.stream().map(below).toList());
    }

    /** Passes on all that lies below, each directory before its content. */
    public void walk(BiConsumer<Node, Node.Entry> action) {
        for (Tree child : children) {
            action.accept(child.node, child.entry);
            child.walk(action);
        }
    }
}
