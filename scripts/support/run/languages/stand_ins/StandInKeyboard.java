import java.io.FilterInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Gives one line for each read, as a keyboard does. So a Scanner leaves the rest to the next. */
public class StandInKeyboard extends FilterInputStream {
    StandInKeyboard() {
        super(System.in);
    }

    @Override
    public int read(byte[] buffer, int start, int most) throws IOException {
        int count = 0;
        while (count < most) {
            int next = in.read();
            if (next == -1) return count == 0 ? -1 : count;
            buffer[start + count++] = (byte) next;
            if (next == '\n') break;
        }
        return count;
    }

    /** The next line has not been typed yet. */
    @Override
    public int available() {
        return 0;
    }

    /** Starts the class that the first argument names. */
    public static void main(String[] names) throws Throwable {
        System.setIn(new StandInKeyboard());
        Class<?> program = Class.forName(names[0]);
        // From Java 25 on, a main may lack its parameter, and need not be static.
        Method main;
        Object[] arguments = {new String[0]};
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            main = program.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        try {
            boolean isStatic = Modifier.isStatic(main.getModifiers());
            main.invoke(isStatic ? null : instanceOf(program), arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Object instanceOf(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
