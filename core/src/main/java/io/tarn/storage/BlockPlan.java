package io.tarn.storage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Cuts the ranges that a reader announces into requests: small neighbours share a block, and a large one gets a chain. */
final class BlockPlan {
    private static final long MAX_BLOCK_BYTES = 4 << 20;
    private static final long MIN_BLOCK_BYTES = 128 << 10;
    /** Fetching this much for nothing is quicker than another request. */
    private static final long MAX_GAP_BYTES = 256 << 10;
    /** Readers look a little past a range for the next header. */
    private static final long OVERRUN_BYTES = 1024;

    private BlockPlan() {}

    /** The blocks by position, none of which goes past {@code limit}. Each range's first is on its way. */
    static NavigableMap<Long, Block> start(RangeSource source, List<ByteRange> ranges, long limit) {
        // Blocks shrink as memory runs out, so that a merge of many wide files still has some for each column.
        long share = Block.freeBytes() / 8 / Math.max(1, ranges.size());
        long blockBytes = Math.max(MIN_BLOCK_BYTES, Math.min(MAX_BLOCK_BYTES, share));
        NavigableMap<Long, Block> blocks = new TreeMap<>();
        for (ByteRange range : coalesce(ranges, limit, blockBytes)) {
            List<Block> chain = new ArrayList<>();
            for (long at = range.position(); at < range.end(); at += blockBytes) {
                long end =
                        at + blockBytes < range.end() ? at + blockBytes : Math.min(limit, range.end() + OVERRUN_BYTES);
                Block block = new Block(source, new ByteRange(at, end - at), chain, chain.size());
                chain.add(block);
                blocks.put(at, block);
            }
            chain.get(0).fetchAhead();
        }
        return blocks;
    }

    /** In order and apart. The ranges come from the file itself, so they may be nonsense. */
    private static List<ByteRange> coalesce(List<ByteRange> ranges, long limit, long blockBytes) {
        List<ByteRange> joined = new ArrayList<>();
        long covered = 0;
        for (ByteRange range : ranges.stream()
                .sorted(Comparator.comparingLong(ByteRange::position))
                .toList()) {
            long start = Math.max(covered, range.position());
            long end = Math.min(limit, range.end());
            if (start >= end) {
                continue;
            }
            int last = joined.size() - 1;
            if (last >= 0
                    && start - covered <= MAX_GAP_BYTES
                    && end - joined.get(last).position() <= blockBytes) {
                start = joined.remove(last).position();
            }
            joined.add(new ByteRange(start, end - start));
            covered = end;
        }
        return joined;
    }
}
