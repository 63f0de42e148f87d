package dev.jobplex.clustertests.faults;

/** What one step does to the data. */
sealed interface Effect {
    record None() implements Effect {}

    /** Adds a record that no other step writes. */
    record Append(String dataset, String text) implements Effect {}

    /** Reads an account, adds to it and writes it again. */
    record Post(String account, Balance change) implements Effect {}

    /** Creates generation (+1) with one record. */
    record Generation(String base, String text) implements Effect {}

    /** Writes the sum of the accounts that its job shares. */
    record Audit(String report) implements Effect {}
}
