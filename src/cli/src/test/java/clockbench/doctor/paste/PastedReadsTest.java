package clockbench.doctor.paste;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PastedReadsTest {
    /** In the table, " // " ends a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            [pid 7] clock_gettime(CLOCK_MONOTONIC, {tv_sec=9, tv_nsec=1}) = 0                    ¦ SLOW    ¦ strace saw
            [pid 7] clock_gettime(CLOCK_REALTIME,  <unfinished ...>                              ¦ SLOW    ¦ strace saw
            [pid 7] clock_gettime(CLOCK_THREAD_CPUTIME_ID, {tv_sec=9, tv_nsec=1}) = 0            ¦ UNKNOWN ¦ kernel
            71.20 3.560000 4 890000 clock_gettime                                                ¦ SLOW    ¦ 890,000 reads
            71,20 3,560000 4 890000 12 clock_gettime64                                           ¦ SLOW    ¦ 890,000 reads
            | 71.20 | 3.560000 | 4 | 890000 | | clock_gettime |                                  ¦ SLOW    ¦ 890,000 reads
            1.96 0.016969 30000 5000 clock_gettime                                               ¦ UNKNOWN ¦ 5,000 reads entered the kernel, too few
            71.20\0 3.560000 4 890000 clock_gettime                                              ¦ SLOW    ¦ 890,000 reads
            1.96 0.016969 3 500 gettimeofday                                                     ¦ SLOW    ¦ 500 reads
            calls syscall <-- look here // 26869 clock_gettime                                   ¦ SLOW    ¦ 26,869 reads
            % time seconds usecs/call calls errors syscall // 20.10 1.005000 251 4000 310 futex  ¦ UNKNOWN ¦ no read of the time
            syscall calls shortest // clock_gettime 26869 0.000000                               ¦ SLOW    ¦ 26,869 reads
            syscall calls errors total min avg max // clock_gettime 812345 0 1201.2 0.001 0.001 0.093 ¦ SLOW ¦ 812,345 reads
            % time seconds usecs/call calls function // 71.20 3.560000 4 890000 clock_gettime    ¦ UNKNOWN ¦ kernel
            Per loop time including overhead: 722.92 nsec                                        ¦ SLOW    ¦ 723 ns
            Per loop time including overhead: 4620,82 ns                                         ¦ SLOW    ¦ 4621 ns
            Average loop time including overhead: 612.40 ns                                      ¦ SLOW    ¦ 612 ns
            Per loop time including overhead: 35.96 ns                                           ¦ UNKNOWN ¦ 36.0 ns a read, which is fast
            Per loop time including overhead: 150.00 ns                                          ¦ UNKNOWN ¦ 150 ns
            Average loop time including overhead: 44.67 ns // Clock source: RDTSCP // Average loop time including overhead: 900.00 ns ¦ UNKNOWN ¦ 44.7 ns
            $ pg_test_timing // Zeit pro Durchlauf einschließlich Overhead: 1412,07 ns           ¦ SLOW    ¦ 1412 ns
            /usr/bin/pg_test_timing -d 1 // Время одного цикла, включая издержки: 1412,07 нс     ¦ SLOW    ¦ 1412 ns
            Our latency: 1412.07 ns                                                              ¦ UNKNOWN ¦ kernel
            Detected clock going backwards in time. // Time warp: -3 ms                          ¦ UNSOUND ¦ went back
            xen // Per loop time including overhead: 700.00 ns // You could try: // # echo tsc > current_clocksource ¦ SLOW ¦ 700 ns
            xen // Per loop time including overhead: 700.00 ns // # echo tsc > current_clocksource // $ cat current_clocksource // tsc ¦ UNKNOWN ¦ in use, tsc
            Per loop time including overhead: 700.00 ns // # echo tsc > current_clocksource // Per loop time including overhead: 30.00 ns ¦ UNKNOWN ¦ 30.0 ns
            """)
    void whatAToolMeasuredIsReadAndNeverEarnsAnAllClear(String text, Diagnosis.Verdict verdict, String recognised) {
        Paste paste = Paste.of("report.txt", "5.4.0-1-aws\n" + text.replace(" // ", "\n"));
        assertThat(Diagnosis.of(Evidence.of(paste)).verdict()).isEqualTo(verdict);
        assertThat(String.join("; ", paste.recognised())).contains(recognised);
    }
}
