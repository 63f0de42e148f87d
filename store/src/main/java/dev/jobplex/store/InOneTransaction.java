package dev.jobplex.store;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Lends a transaction to Flyway, which would commit each migration by itself and has no option not to. */
@SuppressWarnings("serial")
final class InOneTransaction extends PGSimpleDataSource {
    private static final Set<String> WITHHELD = Set.of("commit", "setAutoCommit", "close");

    private final Connection connection;

    InOneTransaction(Connection connection) {
        this.connection = connection;
    }

    @Override
    public Connection getConnection() {
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> call(method, arguments));
    }

    private @Nullable Object call(Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getName().equals("rollback")) {
            throw new SQLException("a migration of the schema has failed");
        }
        try {
            return WITHHELD.contains(method.getName()) ? null : method.invoke(connection, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
