package coldcall.support;

import java.util.HashMap;
import java.util.Map;

/** Reads and writes -XX flags as text. A flag's type differs between releases, so it is found by trial. */
final class VmFlags {
    private enum Type { BOOL, INTX, UINTX, INT, UINT, UINT64, SIZE, DOUBLE, STRING }

    private final Natives vm;
    private final Map<String, Type> types = new HashMap<>();

    VmFlags(Natives vm) { this.vm = vm; }

    synchronized String get(String name) { return read(name, typeOf(name)); }

    synchronized boolean set(String name, String value) {
        Type type = typeOf(name);
        switch (type) {
            case BOOL: vm.setBooleanVMFlag(name, Boolean.parseBoolean(value)); break;
            case INTX: vm.setIntxVMFlag(name, Long.parseLong(value)); break;
            case UINTX: vm.setUintxVMFlag(name, Long.parseLong(value)); break;
            case INT: vm.setIntVMFlag(name, Long.parseLong(value)); break;
            case UINT: vm.setUintVMFlag(name, Long.parseLong(value)); break;
            case UINT64: vm.setUint64VMFlag(name, Long.parseLong(value)); break;
            case SIZE: vm.setSizeTVMFlag(name, Long.parseLong(value)); break;
            case DOUBLE:
                vm.setDoubleVMFlag(name, Double.parseDouble(value));
                return Double.valueOf(value).equals(vm.getDoubleVMFlag(name));
            default: vm.setStringVMFlag(name, value); break;
        }
        return value.equals(read(name, type));
    }

    private Type typeOf(String name) {
        Type known = types.get(name);
        if (known != null) {
            return known;
        }
        for (Type type : Type.values()) {
            if (read(name, type) != null) {
                types.put(name, type);
                return type;
            }
        }
        return Type.STRING;
    }

    private String read(String name, Type type) {
        try {
            switch (type) {
                case BOOL: return text(vm.getBooleanVMFlag(name));
                case INTX: return text(vm.getIntxVMFlag(name));
                case UINTX: return text(vm.getUintxVMFlag(name));
                case INT: return text(vm.getIntVMFlag(name));
                case UINT: return text(vm.getUintVMFlag(name));
                case UINT64: return text(vm.getUint64VMFlag(name));
                case SIZE: return text(vm.getSizeTVMFlag(name));
                case DOUBLE: return text(vm.getDoubleVMFlag(name));
                default: return vm.getStringVMFlag(name);
            }
        } catch (UnsatisfiedLinkError noSuchType) {
            return null;
        }
    }

    private static String text(Object value) { return value == null ? null : value.toString(); }
}
