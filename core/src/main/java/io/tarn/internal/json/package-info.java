/** Small JSON documents as maps and lists, over Jackson's streaming core, which starts far sooner than its mapper. */
package io.tarn.internal.json;
