# shellcheck shell=bash
# Shared by the tests that build a copy of the checkout, or follow the manual's examples.

maven() {
  MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn --batch-mode --no-transfer-progress "$@"
}

# Prints the code block of docs/ci.md that holds a text.
example() {
  awk -v text="$1" '/^```/ { if (inside && index(block, text)) { printf "%s", block; found = 1; exit }
                             inside = !inside; block = ""; next }
                    { block = block $0 "\n" }
                    END { exit !found }' "$CHECKOUT/docs/ci.md"
}
