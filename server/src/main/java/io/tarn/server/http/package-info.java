/** HTTP on Jetty: routes, requests, the mapping of errors to statuses, limits, TLS and shutdown. It knows nothing of catalogs. */
package io.tarn.server.http;
