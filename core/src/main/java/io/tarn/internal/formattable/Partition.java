package io.tarn.internal.formattable;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.storage.Location;
import java.util.List;

/**
 * One directory of a partition. Values that writers spell in several ways have several.
 *
 * @param isCustom whether the catalog has it somewhere else than its texts say
 */
record Partition(List<String> texts, BinaryRow values, Location directory, boolean isCustom) {}
