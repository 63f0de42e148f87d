package dev.jobplex.glm;

import dev.jobplex.rnl.Qnames;

/** What an ENQ names: a major name of 1 to 8 characters and a minor name of 1 to 255. */
public record Resource(String qname, String rname) {
    public Resource {
        Names.require("QNAME", qname, Qnames.MAX_QNAME_LENGTH);
        Names.require("RNAME", rname, Qnames.MAX_RNAME_LENGTH);
    }

    /** SYSZJOBD: held while a job of this name is being dispatched. */
    public static Resource dispatch(String jobName) {
        return new Resource(Qnames.DISPATCH, jobName);
    }

    /** SYSZJOBN: held while a job of this name runs. */
    public static Resource jobName(String jobName) {
        return new Resource(Qnames.JOB_NAME, jobName);
    }

    /** SYSZDSN: a data set, as DISP asks for it. */
    public static Resource dataset(String name) {
        return new Resource(Qnames.DATASET, name);
    }

    /** SYSZWRIT: a write to a data set that is allocated DISP=SHR. */
    public static Resource sharedWrite(String name) {
        return new Resource(Qnames.SHARED_WRITE, name);
    }

    boolean namesAJob() {
        return qname.equals(Qnames.DISPATCH) || qname.equals(Qnames.JOB_NAME);
    }

    @Override
    public String toString() {
        return qname + " " + rname;
    }
}
