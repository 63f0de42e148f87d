package dev.jobplex.member.api;

import org.jspecify.annotations.Nullable;

/** A request that a member refuses. The message is shown to the user as it is, so it names the place and the cause. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        BAD_INPUT(400),
        UNAUTHORIZED(401),
        /** The caller is known, and may not do this. */
        FORBIDDEN(403),
        NOT_FOUND(404),
        /** The job's state forbids it, or a data set or port is in use. */
        CONFLICT(409),
        /** Too many sign-ins have failed, or the queue is full. Nothing was done, and it may be tried again in a while. */
        SLOW_DOWN(429),
        /** A fault of the member, not of the request. */
        INTERNAL(500),
        /** Nothing was done, so the request may be repeated on the next member. */
        STOPPING(503),
        /** The member cannot serve for now. Nothing was done, so the request may be repeated, here or elsewhere. */
        UNAVAILABLE(503),
        /** As UNAVAILABLE, but the request may have taken effect. */
        IN_DOUBT(503),
        DISK_FULL(507);

        private final int httpStatus;

        Kind(int httpStatus) {
            this.httpStatus = httpStatus;
        }

        public int httpStatus() {
            return httpStatus;
        }

        /** Whether the same request may succeed later, or on another member. */
        public boolean isPassing() {
            return didNothing() || this == IN_DOUBT;
        }

        /** Whether even a request that must not be done twice may be repeated. */
        public boolean didNothing() {
            return this == STOPPING || this == UNAVAILABLE;
        }
    }

    /** The JSON form. */
    public record Body(Kind kind, String message) {}

    private final Body body;

    public ApiException(Kind kind, String message) {
        this(kind, message, null);
    }

    public ApiException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.body = new Body(kind, message);
    }

    public static ApiException badInput(String message) {
        return new ApiException(Kind.BAD_INPUT, message);
    }

    public static ApiException notFound(String message) {
        return new ApiException(Kind.NOT_FOUND, message);
    }

    public static ApiException conflict(String message) {
        return new ApiException(Kind.CONFLICT, message);
    }

    public Kind kind() {
        return body.kind();
    }

    public Body body() {
        return body;
    }

    @Override
    public String getMessage() {
        return body.message();
    }
}
