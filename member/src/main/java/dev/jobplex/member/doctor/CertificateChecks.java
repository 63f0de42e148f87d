package dev.jobplex.member.doctor;

import dev.jobplex.member.doctor.Verdict.Check;
import dev.jobplex.net.TlsFiles;
import dev.jobplex.net.Validity;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Checks the dates of the certificates that the settings name. */
final class CertificateChecks {
    private static final String FIX = "replace its file with a renewed one, which takes no restart";

    private CertificateChecks() {}

    static List<Verdict> of(Map<String, TlsFiles> blocks, Instant now) throws IOException {
        List<Verdict> verdicts = new ArrayList<>();
        for (Map.Entry<String, TlsFiles> block : blocks.entrySet()) {
            TlsFiles files = block.getValue();
            // A chain is as good as its first certificate to expire, and a list of authorities as its last.
            Comparator<X509Certificate> byEnd = Comparator.comparing(X509Certificate::getNotAfter);
            files.identity()
                    .flatMap(identity -> identity.chain().stream().min(byEnd))
                    .ifPresent(
                            first -> verdicts.add(dates(first, files.certificate() + ", of " + block.getKey(), now)));
            if (files.ca() != null) {
                files.authorities().stream()
                        .max(byEnd)
                        .ifPresent(last -> verdicts.add(dates(last, files.ca() + ", of " + block.getKey(), now)));
            }
        }
        return verdicts;
    }

    private static Verdict dates(X509Certificate certificate, String place, Instant now) {
        String name = certificate.getSubjectX500Principal() + " in " + place + ", ";
        return Validity.fault(certificate, now)
                .map(fault -> Check.CERTIFICATES.error(name + fault, FIX))
                .or(() -> Validity.warning(certificate, now).map(soon -> Check.CERTIFICATES.warning(name + soon, FIX)))
                .orElseGet(() -> Check.CERTIFICATES.ok(
                        name + "is valid until " + certificate.getNotAfter().toInstant()));
    }
}
