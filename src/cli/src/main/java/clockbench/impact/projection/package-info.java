/** What an application's CPU would be if its clock reads cost what they do elsewhere. */
@NullMarked
package clockbench.impact.projection;

import org.jspecify.annotations.NullMarked;
