/**
 * Storage on S3. {@code S3Storage} maps files and directories to the requests of {@code ObjectStore}, and {@code
 * ExclusiveCreation} is the conditional PUT on which commits rest.
 */
package io.tarn.internal.s3;
