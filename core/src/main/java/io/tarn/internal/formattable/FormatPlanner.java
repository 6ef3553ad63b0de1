package io.tarn.internal.formattable;

import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.scan.SplitPacker;
import io.tarn.storage.FileStatus;
import io.tarn.table.Split;
import java.util.ArrayList;
import java.util.List;

/** Lists the matching partitions, cuts the large files that can be cut, and packs the rest. An empty file has no rows. */
record FormatPlanner(FormatTable table) {
    List<Split> plan(Filter filter) {
        FileFormat format = TableFiles.of(table.schema()).format();
        List<Partition> partitions = new PartitionFinder(table).find(filter);
        List<List<FileStatus>> files =
                Workers.requests().map(partitions, partition -> table.dataFiles(partition.directory()));
        long totalBytes = files.stream()
                .flatMap(List::stream)
                .mapToLong(FileStatus::sizeBytes)
                .sum();
        SplitPacker packer = SplitPacker.of(
                table.schema().options(), totalBytes, table.environment().workers());
        List<FormatSplit.Piece> pieces = new ArrayList<>();
        for (int i = 0; i < partitions.size(); i++) {
            for (FileStatus file : files.get(i)) {
                long step = format.splits(file.location()) ? packer.targetBytes() : file.sizeBytes();
                for (long at = 0; at < file.sizeBytes(); at += step) {
                    pieces.add(new FormatSplit.Piece(
                            file.location(), partitions.get(i).values(), at, Math.min(step, file.sizeBytes() - at)));
                }
            }
        }
        List<Split> splits = new ArrayList<>();
        packer.pack(pieces, FormatSplit.Piece::length, part -> splits.add(new FormatSplit(part)));
        return splits;
    }
}
