/** The checks of {@code jobplex doctor}. */
@NullMarked
package dev.jobplex.member.doctor;

import org.jspecify.annotations.NullMarked;
