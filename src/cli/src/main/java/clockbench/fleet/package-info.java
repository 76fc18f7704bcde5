/** Sorts runs into a table of rows, joins the candidates' rows with the baseline's, and gives the one result that every command prints. */
@NullMarked
package clockbench.fleet;

import org.jspecify.annotations.NullMarked;
