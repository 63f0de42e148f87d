package dev.jobplex.member;

import dev.jobplex.access.Authority;
import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.Services;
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
import dev.jobplex.member.command.Commands;
import dev.jobplex.member.schedule.Scheduling;
import dev.jobplex.member.view.Surveys;
import dev.jobplex.member.view.Views;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** An incarnation's services, bound to each caller in turn. */
final class Desks implements Backend {
    private final Commons commons;
    private final Services services;
    private final Initiators initiators;
    private final Scheduling scheduling;
    private final SignIns signIns;
    private final Surveys surveys;
    private final Inlet inlet;
    private final Lock planning = new ReentrantLock(true);
    private volatile boolean drained;

    Desks(Commons commons, Services services, Initiators initiators, Scheduling scheduling) {
        this.scheduling = scheduling;
        this.commons = commons;
        this.services = services;
        this.initiators = initiators;
        surveys = new Surveys(services, commons.metrics());
        inlet = new Inlet(services.store(), commons.settings().submit());
        signIns = new SignIns(services, commons.settings().signIn());
    }

    /** Answers every wait, once the member has drained. */
    void endWaits() {
        drained = true;
        services.spool().endings().raise();
    }

    @Override
    public SignInService signIns() {
        return signIns;
    }

    @Override
    public Desk deskOf(Authority caller) {
        return new Desk() {
            @Override
            public JobService jobs() {
                return new Jobs(services, initiators, inlet, caller, () -> drained);
            }

            @Override
            public SysoutService sysouts() {
                return new Sysouts(services, caller);
            }

            @Override
            public GroupService groups() {
                return new GroupInfos(services, caller);
            }

            @Override
            public ViewService views() {
                return new Views(surveys, jobs(), caller);
            }

            @Override
            public DatasetService datasets() {
                return new Datasets(services, caller);
            }

            @Override
            public PlanService plans() {
                return new Plans(services, caller, commons.settings().configuredInitiators(), planning);
            }

            @Override
            public PlexService plex() {
                return new Plex(services, caller);
            }

            @Override
            public CommandService commands() {
                return new Commands(services, initiators, commons.storage(), surveys, this, caller);
            }

            @Override
            public BusService bus() {
                return new BusSurvey(commons.bus(), services);
            }

            @Override
            public EventService events() {
                return commons.events().seenBy(caller);
            }

            @Override
            public ScheduleService schedules() {
                return scheduling.serving(caller);
            }

            @Override
            public UserService users() {
                return new Users(services, caller);
            }

            @Override
            public BackupService backups() {
                return new Backups(commons.storage(), services.store(), services.data());
            }
        };
    }
}
