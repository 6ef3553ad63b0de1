/**
 * Who is calling, and what they may do. {@code Authenticator} turns a request into a {@code Caller}; {@code Grants}
 * decides, denying by default; {@code Policies} holds row filters and masks.
 */
package io.tarn.server.access;
