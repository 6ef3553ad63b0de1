package io.tarn.internal.engine;

import java.util.Arrays;

/** The steps of the columns that advance together: one sequence group's, or all those outside any group. */
final class Lane {
    /** A step for each of {@link Contested#rows}. */
    Step[] steps = {};

    /** Whether every step is {@link Step#ADD}. */
    boolean onlyAdds;

    /** Makes every step an addition. */
    void reset(int rowCount) {
        if (steps.length < rowCount) {
            steps = new Step[2 * rowCount];
            onlyAdds = false;
        }
        if (!onlyAdds) {
            Arrays.fill(steps, Step.ADD);
        }
        onlyAdds = true;
    }

    void set(int index, Step step) {
        steps[index] = step;
        onlyAdds = false;
    }
}
