package io.tarn.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.storage.Location;
import io.tarn.testing.fuzz.TextFuzzTarget;
import java.util.List;

/** Snapshots, and tags, which hold one. */
final class SnapshotFuzzTest extends TextFuzzTarget {
    @Override
    protected List<String> examples() {
        String snapshot = """
{'version':3,'id':4,'schemaId':1,'baseManifestList':'a','baseManifestListSize':10,'deltaManifestList':'b','changelogManifestList':'c',
'indexManifest':'i','commitUser':'u','commitIdentifier':9,'commitKind':'APPEND','timeMillis':1700000000000,'totalRecordCount':5,
'deltaRecordCount':2,'watermark':-1,'properties':{'k':'v'},'nextRowId':7""";
        return json(snapshot + "}", snapshot + ",'tagCreateTime':[2024,1,2,3,4,5,6],'tagTimeRetained':86400.5}");
    }

    @Override
    protected void parse(String text) {
        Location file = new Location("/snapshot-4");
        SnapshotJson.write(SnapshotJson.read(file, text.getBytes(UTF_8)));
        SnapshotJson.write(SnapshotJson.readTag("t", file, text.getBytes(UTF_8)));
    }
}
