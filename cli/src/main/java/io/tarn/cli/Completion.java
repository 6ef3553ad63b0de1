package io.tarn.cli;

/** A step of packaging. It prints the script with which Bash and Zsh complete the command's arguments. */
final class Completion {
    private Completion() {}

    public static void main(String[] args) {
        try (TarnCommand tarn = new TarnCommand(Console.system())) {
            System.out.print(picocli.AutoComplete.bash("tarn", Commands.declareAll(tarn)));
        }
    }
}
