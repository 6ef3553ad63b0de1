/** Column types. {@link io.tarn.types.DataTypes} makes them; {@link io.tarn.types.Layout} says how each is held. */
package io.tarn.types;
