/** JMH's own result formats. */
@NullMarked
package clockbench.result.jmh;

import org.jspecify.annotations.NullMarked;
