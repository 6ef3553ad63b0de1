package io.tarn.internal.pvfs;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.operation.ProgressListener;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;

/** A copy of files and directories between any two nodes. Each file appears whole or not at all; those before a failure stay. */
public final class Copy {
    private static final int BUFFER_BYTES = 1 << 20;
    /** These wait for storage rather than a core. */
    private static final Workers TRANSFERS = new Workers(8);

    private final Node.IfExists ifExists;
    private final List<Node> directories = new ArrayList<>();
    private final Map<String, Transfer> files = new LinkedHashMap<>();

    private record Transfer(Node from, Node to, long sizeBytes) {}

    private Copy(Node.IfExists ifExists) {
        this.ifExists = ifExists;
    }

    /**
     * Lists what is to be copied, and refuses a name that is taken before anything is written.
     *
     * @param targets where each source goes; a directory is merged with one that is there
     */
    public static Copy plan(Map<Node, Node> targets, Node.IfExists ifExists) {
        Copy copy = new Copy(ifExists);
        targets.forEach((from, to) -> {
            if (new Location(to.toString())
                    .child("x")
                    .path()
                    .startsWith(from + (from.toString().endsWith("/") ? "" : "/"))) {
                throw TarnException.invalidArgument("Cannot copy " + from + " onto or into itself.");
            }
            copy.add(Tree.read(from, from.existing()), to, to.status());
        });
        return copy;
    }

    private void add(Tree from, Node to, Optional<Node.Entry> old) {
        Node.Entry entry = from.entry();
        if (old.isPresent()
                && (old.get().directory() != entry.directory()
                        || (!entry.directory() && ifExists == Node.IfExists.FAIL))) {
            throw new TarnException(
                    ErrorCode.ALREADY_EXISTS,
                    "Nothing was copied: the " + (old.get().directory() ? "directory " : "file ") + to
                            + " already exists. "
                            + (old.get().directory() == entry.directory() ? "Ask to overwrite it, or choose" : "Choose")
                            + " another name.");
        }
        if (!entry.directory()) {
            if (files.put(to.toString(), new Transfer(from.node(), to, entry.sizeBytes())) != null) {
                throw TarnException.invalidArgument("Nothing was copied: two files would both become " + to + ".");
            }
            return;
        }
        List<Tree> children = from.children();
        // Files make their own directories, except for a database or table.
        if (old.isEmpty()
                && (children.isEmpty()
                        || (to instanceof VirtualNode virtual && virtual.path().level() != PvfsPath.Level.FILE))) {
            directories.add(to);
        }
        Map<String, Node.Entry> there = new HashMap<>();
        if (old.isPresent()) {
            to.children().forEach(child -> there.put(child.name(), child));
        }
        for (Tree child : children) {
            String name = child.entry().name();
            add(child, to.child(name), Optional.ofNullable(there.get(name)));
        }
    }

    public int fileCount() {
        return files.size();
    }

    public long sizeBytes() {
        return files.values().stream().mapToLong(Transfer::sizeBytes).sum();
    }

    public void run(ProgressListener progress) {
        progress.begin("Copying", sizeBytes(), ProgressListener.Unit.BYTES);
        directories.forEach(Node::createDirectory);
        List<Transfer> transfers = List.copyOf(files.values());
        AtomicInteger done = new AtomicInteger();
        try {
            TRANSFERS.forEach(transfers.size(), i -> {
                transfer(transfers.get(i), progress);
                done.incrementAndGet();
            });
        } catch (TarnException e) {
            String outcome = done.get() + " of " + transfers.size() + " files were copied";
            if (e.code() == ErrorCode.CANCELLED) {
                throw new TarnException(e.code(), "Interrupted after " + outcome + ".", e);
            }
            throw done.get() == 0 ? e : e.at(outcome);
        }
    }

    private void transfer(Transfer transfer, ProgressListener progress) {
        try (InputFile input = transfer.from().open()) {
            OutputFile output = transfer.to().create(ifExists, Node.Visibility.WHEN_COMPLETE);
            try {
                read(input, (bytes, length) -> {
                    output.write(bytes, 0, length);
                    progress.advance(length);
                });
                output.close();
            } finally {
                output.abandon();
            }
        }
    }

    /** Passes on a whole file in pieces, each valid only during its call. */
    public static void read(InputFile input, ObjIntConsumer<byte[]> action) {
        long size = input.sizeBytes();
        byte[] buffer = new byte[(int) Math.min(size, BUFFER_BYTES)];
        input.willReadAll();
        for (long at = 0; at < size; at += buffer.length) {
            int length = (int) Math.min(buffer.length, size - at);
            input.read(at, buffer, 0, length);
            action.accept(buffer, length);
        }
    }
}
