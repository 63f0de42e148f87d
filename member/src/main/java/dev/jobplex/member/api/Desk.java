package dev.jobplex.member.api;

/** The services as one caller may use them. Each refuses what that caller may not do, and logs changes in their name. */
public interface Desk {
    JobService jobs();

    SysoutService sysouts();

    GroupService groups();

    ViewService views();

    DatasetService datasets();

    PlanService plans();

    PlexService plex();

    CommandService commands();

    BusService bus();

    EventService events();

    ScheduleService schedules();

    UserService users();

    BackupService backups();
}
