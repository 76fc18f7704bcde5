package java.time;

/** Lets the library, compiled for Java 8, name this type of Java 17. The compiler only reads it: it is in no jar. */
public interface InstantSource {}
