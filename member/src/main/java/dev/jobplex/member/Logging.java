package dev.jobplex.member;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.pattern.ClassicConverter;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.CoreConstants;
import ch.qos.logback.core.pattern.DynamicConverter;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.FileSize;
import dev.jobplex.records.Printable;
import java.io.Closeable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Keeps the log off the terminal, which belongs to commands. Only the command's jar names it as Logback's configurator,
 * so a program that embeds a member keeps its own configuration.
 */
public final class Logging extends ContextAwareBase implements Configurator {
    static final String LOCK_TRACE = "dev.jobplex.locks";

    /** Its lines reach the system log with their job's own. */
    static final String JOB_MESSAGES = "dev.jobplex.jobs";

    private static final int OLD_FILES = 5;

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        loggers.getLogger("dev.jobplex").setLevel(Level.INFO);
        // These warn of what is meant: an H2 newer than Flyway knows, and a ZooKeeper with no peers.
        loggers.getLogger("org.flywaydb").setLevel(Level.ERROR);
        loggers.getLogger("org.apache.zookeeper").setLevel(Level.ERROR);
        // It would add a stack trace for each connection to what the member says of an outage.
        loggers.getLogger("com.zaxxer.hikari").setLevel(Level.ERROR);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** In a server of an ensemble they tell of lost peers and slow disks. */
    static void showZooKeeperWarnings() {
        ((Logger) LoggerFactory.getLogger("org.apache.zookeeper")).setLevel(Level.WARN);
    }

    /** These warn of what is meant: no plugins, labels without drivers, no dashboard, no timeout, a search for ports. */
    static void quietFlinkStart() {
        for (String name : List.of(
                "org.apache.flink.core.plugin.PluginConfig",
                "org.apache.flink.runtime.externalresource",
                "org.apache.flink.runtime.webmonitor.WebMonitorUtils",
                "org.apache.flink.runtime.taskexecutor.TaskManagerConfiguration",
                "org.apache.pekko.remote.transport.netty.NettyTransport")) {
            ((Logger) LoggerFactory.getLogger(name)).setLevel(Level.OFF);
        }
    }

    /** Writes the log to a file, rolled at 20 MB, until the result is closed. */
    static Closeable toFile(Path file) {
        LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(loggers);
        encoder.setCharset(StandardCharsets.UTF_8);
        // Messages quote users' text, which must not forge a line or act on the terminal of whoever reads the file.
        loggers.putObject(
                CoreConstants.PATTERN_RULE_REGISTRY_FOR_SUPPLIERS,
                Map.<String, Supplier<DynamicConverter<ILoggingEvent>>>of("printable", PrintableMessage::new));
        encoder.setPattern("%d{yyyy-MM-dd HH:mm:ss.SSS} %-5level %logger{0} %printable%n");
        encoder.start();

        RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
        appender.setContext(loggers);
        appender.setFile(file.toString());
        appender.setEncoder(encoder);

        FixedWindowRollingPolicy old = new FixedWindowRollingPolicy();
        old.setContext(loggers);
        old.setParent(appender);
        old.setFileNamePattern(file.toString().replaceAll("[%()]", "\\\\$0") + ".%i");
        old.setMaxIndex(OLD_FILES);
        old.start();

        SizeBasedTriggeringPolicy<ILoggingEvent> full = new SizeBasedTriggeringPolicy<>();
        full.setContext(loggers);
        full.setMaxFileSize(FileSize.valueOf("20MB"));
        full.start();

        appender.setRollingPolicy(old);
        appender.setTriggeringPolicy(full);
        appender.start();
        Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        root.addAppender(appender);
        return () -> {
            root.detachAppender(appender);
            appender.stop();
        };
    }

    /** Hands on each message of the log, until the result is closed. It is for a server that has no log file. */
    public static Closeable toLines(Consumer<String> lines) {
        LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
        var appender = new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent event) {
                IThrowableProxy cause = event.getThrowableProxy();
                lines.accept(Printable.of(event.getFormattedMessage())
                        + (cause == null
                                ? ""
                                : "\n" + ThrowableProxyUtil.asString(cause).stripTrailing()));
            }
        };
        appender.setContext(loggers);
        appender.start();
        Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        root.addAppender(appender);
        return () -> root.detachAppender(appender);
    }

    private static final class PrintableMessage extends ClassicConverter {
        @Override
        public String convert(ILoggingEvent event) {
            return Printable.of(String.valueOf(event.getFormattedMessage()));
        }
    }
}
