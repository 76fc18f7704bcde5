package clockbench.doctor;

import clockbench.doctor.Finding.Step;
import clockbench.host.Host;
import java.util.List;
import java.util.stream.Stream;

/**
 * One thing to do, who can do it, and what it needs of the machine. It is offered only where every need is met.
 *
 * @param gist the same as a verb phrase, for the synopsis; empty for a step that cures nothing by itself
 */
record Remedy(Actor actor, String gist, Step step, List<Need> needs) {
    /** In a container the first two are different people. */
    enum Actor {
        /** Whoever owns the program that reads the time. */
        TENANT,
        /** Whoever has root on the kernel. */
        OPERATOR,
        ANYONE
    }

    static Remedy forTenant(String text) {
        return new Remedy(Actor.TENANT, "", new Step(text, ""), List.of());
    }

    static Remedy forOperator(String text) {
        return new Remedy(Actor.OPERATOR, "", new Step(text, ""), List.of());
    }

    static Remedy forAnyone(String text) {
        return new Remedy(Actor.ANYONE, "", new Step(text, ""), List.of());
    }

    Remedy inShort(String phrase) {
        return new Remedy(actor, phrase, step, needs);
    }

    Remedy by(String command) {
        return new Remedy(actor, gist, new Step(step.text(), command), needs);
    }

    Remedy needing(Need... more) {
        return new Remedy(
                actor,
                gist,
                step,
                Stream.concat(needs.stream(), Stream.of(more)).toList());
    }

    boolean appliesTo(Evidence evidence) {
        return needs.stream().allMatch(need -> need.isMetBy(evidence));
    }

    Step stepOn(Host host) {
        String whose =
                switch (actor) {
                    case TENANT -> "Inside this container: ";
                    case OPERATOR -> "For the host's operator: ";
                    case ANYONE -> "";
                };
        return host.isContainer() ? new Step(whose + step.text(), step.command()) : step;
    }
}
