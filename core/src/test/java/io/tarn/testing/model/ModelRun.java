package io.tarn.testing.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One seeded history of a table, drawn from every operation there is and verified after each. */
public final class ModelRun {
    private static final int STEPS = 30;

    private final Trial trial;
    private final Verifier verifier;
    private final RowSteps rows;
    private final EditSteps edits;
    private final LayoutSteps layout;
    private final HistorySteps history;
    private final List<String> log = new ArrayList<>();

    private record Step(String name, Runnable action) {}

    private ModelRun(Trial trial) {
        this.trial = trial;
        verifier = new Verifier(trial);
        rows = new RowSteps(trial);
        edits = new EditSteps(trial);
        layout = new LayoutSteps(trial);
        history = new HistorySteps(trial);
    }

    /** Runs a history in an empty warehouse, on a table whose files mix these formats. */
    public static void run(Path warehouse, long seed, List<String> formats) {
        ModelRun history = new ModelRun(new Trial(warehouse, seed, formats));
        try {
            history.run();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(
                    "Seed " + seed + ": " + e.getMessage() + " after " + history.log + " on " + history.trial.shape, e);
        }
    }

    private void run() {
        List<Step> steps = Stream.of(loggedChanges(), otherChanges(), historySteps())
                .flatMap(List::stream)
                .toList();
        rows.write();
        trial.settle();
        for (int step = trial.shape.isLarge() ? STEPS / 3 : STEPS; step > 0; step--) {
            trial.switchTo(trial.data.oneOf(List.copyOf(trial.models.keySet())));
            take(trial.data.oneOf(steps));
            trial.settle();
            verifier.verifyLatest();
        }
        verifier.verifyRetained();
        take(cleanup("release all", history::releaseAll));
        verifier.verifyNothingElseIsLeft();
    }

    private void take(Step step) {
        log.add(trial.branch() + ": " + step.name());
        step.action().run();
    }

    /** Those that a changelog must tell of. */
    private List<Step> loggedChanges() {
        return List.of(
                new Step("write", rows::write),
                new Step("racing writes", rows::commitInAnotherOrder),
                new Step("streaming writes", rows::reuseOneWriter),
                new Step("write around a reorganisation", () -> rows.writeAround(layout::reorganise)),
                new Step("pending write, then a change", () -> {
                    rows.writePending();
                    take(trial.data.oneOf(List.of(
                            new Step("merge", edits::merge),
                            new Step("reorganise", layout::reorganise),
                            new Step("write", rows::write))));
                    layout.compact();
                }),
                new Step("delete", edits::delete),
                new Step("update", edits::update),
                new Step("merge", edits::merge),
                new Step("merge around a write", edits::race),
                new Step("compact around a write", () -> layout.compactAround(rows::write)),
                new Step("compact around a merge", () -> layout.compactAround(edits::merge)));
    }

    private List<Step> otherChanges() {
        return List.of(
                new Step(
                        "replay the changelog",
                        () -> verifier.verifyChangelogOf(() -> {
                            take(trial.data.oneOf(loggedChanges()));
                            take(trial.data.oneOf(loggedChanges()));
                        })),
                new Step("overwrite", rows::overwrite),
                new Step("compact around an overwrite", () -> layout.compactAround(rows::overwrite)),
                new Step("truncate", edits::truncate),
                new Step("compact", layout::compact),
                new Step("reorganise", layout::reorganise),
                new Step("compact manifests", layout::compactManifests),
                new Step("change the format", layout::changeFormat),
                new Step("alter", layout::alter),
                new Step("alter twice", () -> {
                    layout.alter();
                    layout.alter();
                }));
    }

    private List<Step> historySteps() {
        return List.of(
                new Step("tag", () -> history.createTag("t" + log.size())),
                new Step("branch", () -> history.createBranch("b" + log.size())),
                new Step("roll back, then write", () -> {
                    history.rollBack();
                    rows.write();
                }),
                new Step("roll back", history::rollBack),
                new Step("fast-forward", history::fastForward),
                new Step("change a new branch, then fast-forward", () -> {
                    history.createBranch("b" + log.size());
                    for (int i = 0; i < 2; i++) {
                        take(trial.data.oneOf(i == 0 ? otherChanges() : loggedChanges()));
                        trial.settle();
                    }
                    history.fastForward();
                    verifier.verifyRetained();
                }),
                cleanup("replace a tag", history::replaceTag),
                cleanup("delete a tag", history::deleteTag),
                cleanup("delete the branch", history::deleteBranch),
                cleanup("expire snapshots", history::expireSnapshots),
                cleanup("expire partitions", history::expirePartitions),
                cleanup("remove orphans", history::removeOrphans));
    }

    private Step cleanup(String name, Runnable action) {
        return new Step(name, () -> {
            action.run();
            trial.settle();
            verifier.verifyRetained();
        });
    }
}
