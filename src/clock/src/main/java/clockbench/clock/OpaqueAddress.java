package clockbench.clock;

import clockbench.clock.internal.Foreign;

/**
 * Keeps an address in a field, in the form that is cheapest to load from. The JIT would give each load from a constant
 * address a 64-bit operand of its own, and one register is up to a third faster. A MemorySegment would check a
 * variable's bounds, though, unless the JIT can see that its top bits are clear. The shift shows that.
 */
final class OpaqueAddress {
    private static final int SHIFT = Foreign.AVAILABLE ? 4 : 0;

    private OpaqueAddress() {}

    static long pack(long address) {
        return address << SHIFT;
    }

    static long unpack(long packed) {
        return packed >>> SHIFT;
    }
}
