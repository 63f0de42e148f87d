package dev.jobplex.net;

import java.math.BigInteger;
import java.net.InetAddress;

/** The addresses whose first {@code prefix} bits are those of {@code first}. */
public record AddressRange(InetAddress first, int prefix) {
    /**
     * Reads an address, or a range such as 10.1.0.0/16.
     *
     * @throws IllegalArgumentException for anything else. 10.1.2.3/16 may mean one host or all, so it is refused too
     */
    public static AddressRange parse(String text) {
        String[] parts = text.strip().split("/", 2);
        InetAddress first = Addresses.literal(parts[0]).orElseThrow(() -> new IllegalArgumentException(text));
        int bits = first.getAddress().length * Byte.SIZE;
        int prefix = parts.length == 1 ? bits : Integer.parseInt(parts[1]);
        int lowestBit = number(first).getLowestSetBit();
        if (prefix < 0 || prefix > bits || (lowestBit >= 0 && lowestBit < bits - prefix)) {
            throw new IllegalArgumentException(text);
        }
        return new AddressRange(first, prefix);
    }

    boolean contains(InetAddress address) {
        int length = first.getAddress().length;
        return address.getAddress().length == length
                && number(address).xor(number(first)).bitLength() <= length * Byte.SIZE - prefix;
    }

    private static BigInteger number(InetAddress address) {
        return new BigInteger(1, address.getAddress());
    }
}
