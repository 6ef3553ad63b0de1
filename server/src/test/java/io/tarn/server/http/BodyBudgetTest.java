package io.tarn.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class BodyBudgetTest {
    @Test
    void aLargeBodyWaitsForRoom() throws InterruptedException {
        BodyBudget budget = new BodyBudget(256 << 20);
        budget.take(Exchange.MAX_BODY_BYTES);
        Thread next = new Thread(() -> budget.take(1));
        next.start();
        while (next.getState() != Thread.State.TIMED_WAITING) {
            assertThat(next.isAlive()).isTrue();
            next.join(1);
        }
        budget.giveBack(Exchange.MAX_BODY_BYTES);
        next.join();
        budget.take(Exchange.MAX_BODY_BYTES - 1);
    }
}
