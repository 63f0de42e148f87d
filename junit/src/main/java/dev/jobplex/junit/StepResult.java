package dev.jobplex.junit;

/**
 * A step of a job that has ended.
 *
 * @param name STEP, or STEP.PROCSTEP
 * @param completion CC nnnn, ABEND Sxxx, ABEND Unnnn, or FLUSH if it did not run
 */
public record StepResult(String name, String program, String completion) {}
