package messy;

class Gone { }

class ExtendsGone extends Gone { }

class TakesGone { void take(Gone gone) { } }

class Newer { }

class Cut { }

class Throws { static { if (Math.abs(1) > 0) throw new IllegalStateException("refused"); } }

class Exits { static { System.exit(3); } }

class Sleeps {
    static {
        try { Thread.sleep(Long.MAX_VALUE); } catch (InterruptedException e) { }
    }
}

class Prints { static { System.out.println("  1   1    b  4  messy.Prints::fake (1 bytes)"); System.err.println("noise"); } }

class Writes {
    static {
        try { new java.io.File("left-behind").createNewFile(); } catch (java.io.IOException e) { }
    }
}

class Spawns extends Thread {
    static { new Spawns().start(); }

    @Override
    public void run() {
        while (true) Thread.onSpinWait();
    }
}

class UsesThemAll {
    Object[] all() { return new Object[] {new Exits(), new Sleeps(), new Throws(), new Spawns(), new Gone()}; }
}

interface Constants {
    long[] TABLE = {1L << 40, System.nanoTime()};

    default double first() { return TABLE[0] * 0.5; }
}
