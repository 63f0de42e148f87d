package dev.jobplex.cli;

import dev.jobplex.access.Authority;
import dev.jobplex.member.api.Backend;
import dev.jobplex.member.api.BackupService;
import dev.jobplex.member.api.BusService;
import dev.jobplex.member.api.CommandService;
import dev.jobplex.member.api.DatasetService;
import dev.jobplex.member.api.Desk;
import dev.jobplex.member.api.EventService;
import dev.jobplex.member.api.GroupService;
import dev.jobplex.member.api.JobService;
import dev.jobplex.member.api.PlanService;
import dev.jobplex.member.api.PlexService;
import dev.jobplex.member.api.ScheduleService;
import dev.jobplex.member.api.SignInService;
import dev.jobplex.member.api.SysoutService;
import dev.jobplex.member.api.UserService;
import dev.jobplex.member.api.ViewService;

/** The services in memory, the same for every caller. The others are tested against real members. */
record MemoryDesk(JobService jobs, DatasetService datasets, PlexService plex, EventService events)
        implements Backend, Desk {
    @Override
    public Desk deskOf(Authority caller) {
        return this;
    }

    @Override
    public BackupService backups() {
        return (known, out) -> {};
    }

    @Override
    public SignInService signIns() {
        throw new UnsupportedOperationException();
    }

    @Override
    public SysoutService sysouts() {
        throw new UnsupportedOperationException();
    }

    @Override
    public GroupService groups() {
        throw new UnsupportedOperationException();
    }

    @Override
    public ViewService views() {
        throw new UnsupportedOperationException();
    }

    @Override
    public CommandService commands() {
        throw new UnsupportedOperationException();
    }

    @Override
    public PlanService plans() {
        throw new UnsupportedOperationException();
    }

    @Override
    public BusService bus() {
        throw new UnsupportedOperationException();
    }

    @Override
    public ScheduleService schedules() {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserService users() {
        throw new UnsupportedOperationException();
    }
}
