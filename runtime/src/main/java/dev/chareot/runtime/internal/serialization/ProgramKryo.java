package dev.chareot.runtime.internal.serialization;

import com.esotericsoftware.kryo.ClassResolver;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import java.util.EnumSet;

/** Kryo with the rules that all codecs share. A class is checked when it is first met. */
abstract class ProgramKryo extends Kryo {
  private final MovableTypes types;

  ProgramKryo(MovableTypes types, ClassResolver classes) {
    super(classes, new MapReferenceResolver());
    this.types = types;
    // An inner class's reference to its chare is synthetic, and must move like any other field.
    FieldSerializer.FieldSerializerConfig fields = new FieldSerializer.FieldSerializerConfig();
    fields.setIgnoreSyntheticFields(false);
    setDefaultSerializer(new SerializerFactory.FieldSerializerFactory(fields));
    setInstantiatorStrategy(new Instantiators());
    PlatformSerializers.addTo(this);
    // Checkpoints hold the numbers that these get, so their order must stay.
    register(ChareProxy.class, new HandleSerializers.OfProxy());
    register(ClosureSerializer.Closure.class, new HandleSerializers.OfLambda());
    register(EnumSet.class);
  }

  /** The class whose registration serves this one. */
  Class<?> standIn(Class<?> type) {
    if (ChareProxy.class.isAssignableFrom(type)) {
      return ChareProxy.class;
    }
    boolean enumBody = Enum.class.isAssignableFrom(type) && type.isAnonymousClass();
    return enumBody ? type.getSuperclass() : type;
  }

  /** Called after a class has been accepted, and before its registration is looked up. */
  void accepted() {}

  @Override
  @SuppressWarnings("rawtypes") // Kryo's own signature.
  public final Registration getRegistration(Class met) {
    Registration known = getClassResolver().getRegistration(met);
    if (known != null) {
      return known;
    }
    Class<?> type = standIn(met);
    if (isProxy(type)) {
      throw new Unmovable("a value", "a proxy for something other than chares");
    }
    boolean hasOwnRule = isClosure(type) || EnumSet.class.isAssignableFrom(type);
    if (!hasOwnRule && getClassResolver().getRegistration(type) == null) {
      types.require(type);
      accepted();
    }
    return super.getRegistration(type);
  }
}
