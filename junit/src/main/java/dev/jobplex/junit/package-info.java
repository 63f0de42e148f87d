/** Tests JCL from JUnit Jupiter, on an {@link dev.jobplex.junit.EmbeddedMember}. */
@NullMarked
package dev.jobplex.junit;

import org.jspecify.annotations.NullMarked;
