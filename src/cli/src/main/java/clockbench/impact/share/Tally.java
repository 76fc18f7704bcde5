package clockbench.impact.share;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sums weights by key. Memory is bounded whatever the profile's size, by forgetting the lightest keys. */
final class Tally<K> {
    private static final int MAX_KEYS = 20_000;

    private final Map<K, Double> weights = new HashMap<>();
    private double total;
    private boolean pruned;

    void add(K key, double weight) {
        total += weight;
        weights.merge(key, weight, Double::sum);
        if (weights.size() > MAX_KEYS) {
            pruned = true;
            double median = weights.values().stream()
                    .mapToDouble(Double::doubleValue)
                    .sorted()
                    .toArray()[MAX_KEYS / 2];
            weights.values().removeIf(light -> light <= median);
        }
    }

    /** Counts the forgotten keys too. */
    double total() {
        return total;
    }

    double of(K key) {
        return weights.getOrDefault(key, 0.0);
    }

    boolean isPruned() {
        return pruned;
    }

    List<K> heaviestFirst() {
        return weights.keySet().stream()
                .sorted(Comparator.comparingDouble(this::of).reversed().thenComparing(Object::toString))
                .toList();
    }
}
