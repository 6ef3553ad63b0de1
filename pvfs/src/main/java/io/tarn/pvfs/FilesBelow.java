package io.tarn.pvfs;

import static io.tarn.pvfs.IoFailures.call;

import io.tarn.internal.pvfs.VirtualNode.Found;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.hadoop.fs.RemoteIterator;

/** The files at any depth, with each directory listed only when it is reached. */
final class FilesBelow implements RemoteIterator<Found> {
    private final Deque<Found> pending = new ArrayDeque<>();

    FilesBelow(Found top) {
        pending.push(top);
    }

    @Override
    public boolean hasNext() throws IOException {
        while (!pending.isEmpty() && pending.element().entry().directory()) {
            List<Found> content = call(pending.element().node()::content);
            pending.pop();
            for (int i = content.size() - 1; i >= 0; i--) {
                pending.push(content.get(i));
            }
        }
        return !pending.isEmpty();
    }

    @Override
    public Found next() throws IOException {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return pending.pop();
    }
}
