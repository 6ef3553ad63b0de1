/**
 * The {@code tarn} command. Each subcommand binds its arguments to an operation; {@link io.tarn.cli.Main} turns
 * failures into messages and exit codes.
 */
package io.tarn.cli;
