/**
 * The endpoints: Paimon's REST protocol under {@code /v1}, and Tarn's administration under {@code /admin}. A route is
 * declared with the access that it needs, and its handler only turns JSON into a call of the catalog and back.
 */
package io.tarn.server.api;
