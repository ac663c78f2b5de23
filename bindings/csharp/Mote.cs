// Plays Mote's presets from C#, as in Unity or MonoGame. Put libmote beside the game. mote.h documents each call.
// Mote is right-handed. In Unity, going in and coming out, a vector is (x, y, -z) and a rotation (-x, -y, z, w).
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Mote {

public enum Result { Ok, BadHandle, BadArgument, BadPreset, Failed }
public enum EventKind { Birth, Death, Collision, Interval, Arrive }
public enum BatchKind { Sprites, Strip, Meshes }
public enum Blend { Alpha, Additive, Multiply, Screen }
public enum Facing { Camera, Velocity, Axis, Fixed, Surface }
[Flags] public enum SpawnFlags : uint { None = 0, Keep = 1, OwnSeed = 2, MirrorX = 4, MirrorY = 8, MirrorZ = 16 }
[Flags] public enum Given : uint { Position = 1, Velocity = 2, Life = 4, Color = 8, Size = 16, All = 31 }

// Structs are laid out in order, as the C ones are.
public struct Vec3 {
    public float X, Y, Z;
    public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
}
public struct Quat { public float X, Y, Z, W; }
public struct Rgba { public float R, G, B, A; }
public struct Pose { public Vec3 Position; public Quat Rotation; }
public struct Vertex { public Vec3 Position; public float U, V; public Rgba Color; }
public struct Status { public double Time; public ulong Alive; public int Finished, Culled; }
public struct Ray { public Vec3 From, To; public float Radius; }
public struct Hit { public Vec3 Position, Normal; }

public struct SpawnDef {
    public Pose Pose;
    public SpawnFlags Flags;
    public long Seed;
    public float Scale, TimeScale, ThinFrom, ThinTo, CullRadius;
    public static SpawnDef Default => new SpawnDef { Scale = 1, TimeScale = 1 };
}

public struct Particle {
    public ulong Id;
    public float Age, Life;
    public Vec3 Position, Velocity;
    public Rgba Color;
    public float Width, Height, Angle;
    public int Frame;
}

public struct Event {
    public ulong Instance;
    IntPtr emitter;
    public ulong Particle;
    public double Time;
    public EventKind Kind;
    public Vec3 Position, Velocity, Normal;
    /// <summary>Read it before the effect is reloaded or unloaded.</summary>
    public string Emitter => Native.Text(emitter);
}

public struct Batch {
    public BatchKind Kind;
    public Blend Blend;
    public Facing Facing;
    public int Nearest;
    public ulong Effect;
    IntPtr emitter;
    public ulong Texture;
    public UIntPtr Count;
    public IntPtr Sprites, Extras, Strip;
    public Vec3 TurnX, TurnY, TurnZ, Axis;
    public float PivotX, PivotY, Intensity;
    public string Emitter => Native.Text(emitter);
}

public struct Texture {
    public int Width, Height;
    /// <summary>Premultiplied RGBA, from the top left.</summary>
    public IntPtr Pixels;
    public int Repeats;
    public UIntPtr FrameCount;
    public IntPtr Frames;
}

public class MoteException : Exception {
    public MoteException(string message) : base(message) {}
}

/// <summary>The game's collision test. True if the ray hits something.</summary>
public delegate bool Trace(Ray ray, out Hit hit);

public sealed unsafe class World : IDisposable {
    static readonly Native.TraceCallback traceAll = TraceAll;
    internal IntPtr Handle;
    GCHandle trace;

    public World(Trace trace = null) {
        var def = new Native.WorldDef();
        if (trace != null) {
            this.trace = GCHandle.Alloc(trace);
            def.User = GCHandle.ToIntPtr(this.trace);
            def.Trace = Marshal.GetFunctionPointerForDelegate(traceAll);
        }
        Handle = Native.mote_create_world(ref def);
    }

    public void Dispose() {
        Native.mote_destroy_world(Handle);
        Handle = IntPtr.Zero;
        if (trace.IsAllocated) trace.Free();
    }

    /// <summary>After a load, its warnings.</summary>
    public string LastMessage => Native.Text(Native.mote_last_message(Handle));

    public ulong Load(string path) => Made(Native.mote_load_effect(Handle, Native.Bytes(path)));
    public ulong LoadFromMemory(byte[] preset, string folder = null) =>
        Made(Native.mote_load_effect_from_memory(Handle, preset, (UIntPtr)preset.Length, Native.Bytes(folder)));
    /// <summary>One of the preset's variants, as an effect to spawn.</summary>
    public ulong Variant(ulong effect, string name) => Made(Native.mote_get_variant(Handle, effect, Native.Bytes(name)));
    public void Reload(ulong effect, byte[] preset = null) =>
        Check(Native.mote_reload_effect(Handle, effect, preset, (UIntPtr)(preset?.Length ?? 0)));
    public void Unload(ulong effect) => Check(Native.mote_unload_effect(Handle, effect));

    public Instance Spawn(ulong effect) => Spawn(effect, SpawnDef.Default);
    public Instance Spawn(ulong effect, SpawnDef def) => new Instance(this, Made(Native.mote_spawn(Handle, effect, ref def)));

    public void Step(double seconds) => Check(Native.mote_step(Handle, seconds));
    public void SetGravity(Vec3 gravity) => Check(Native.mote_set_gravity(Handle, 0, ref gravity));
    public void ShiftOrigin(Vec3 newOrigin) => Check(Native.mote_shift_origin(Handle, ref newOrigin));
    public void SetWind(Vec3 velocity) => Check(Native.mote_set_wind(Handle, 0, ref velocity));
    public void SetParticleCap(ulong particles) => Check(Native.mote_set_particle_cap(Handle, particles));
    public void SetQuality(float quality) => Check(Native.mote_set_quality(Handle, quality));
    public void SetLongestStep(double seconds) => Check(Native.mote_set_longest_step(Handle, seconds));
    public void Trim() => Check(Native.mote_trim(Handle));
    public bool TextureExists(ulong texture) => Native.mote_texture_exists(Handle, texture) != 0;
    /// <summary>A camera is 32 numbers: the view matrix, then the projection, each by columns.</summary>
    public void SetViewer(float[] camera) => Check(Native.mote_set_viewer(Handle, Camera(camera)));

    // These three fill an array that they grow when needed, and return how much of it is in use.
    public int GetEvents(ref Event[] events) {
        UIntPtr count;
        var source = Native.mote_get_events(Handle, out count);
        fixed (Event* target = Grown(ref events, count)) return Copy(source, target, count, sizeof(Event));
    }

    public int FillBatches(float[] camera, ref Batch[] batches) {
        UIntPtr count;
        var source = Native.mote_fill_batches(Handle, Camera(camera), out count);
        fixed (Batch* target = Grown(ref batches, count)) return Copy(source, target, count, sizeof(Batch));
    }

    public int GetVertices(int batch, ref Vertex[] vertices) {
        UIntPtr count;
        var source = Native.mote_get_vertices(Handle, (UIntPtr)batch, out count);
        fixed (Vertex* target = Grown(ref vertices, count)) return Copy(source, target, count, sizeof(Vertex));
    }

    public Texture GetTexture(int batch) {
        Texture texture;
        Check(Native.mote_get_texture(Handle, (UIntPtr)batch, out texture));
        return texture;
    }

    /// <summary>False for a stale handle. Any other failure throws.</summary>
    internal bool Check(Result result) {
        if (result > Result.BadHandle) throw new MoteException(LastMessage);
        return result == Result.Ok;
    }

    ulong Made(ulong handle) {
        if (handle == 0) throw new MoteException(LastMessage);
        return handle;
    }

    static float[] Camera(float[] camera) {
        if (camera != null && camera.Length != 32) throw new ArgumentException("A camera is 32 numbers.");
        return camera;
    }

    static T[] Grown<T>(ref T[] items, UIntPtr count) {
        if (items == null || items.Length < (int)count) items = new T[2 * (int)count];
        return items;
    }

    static int Copy(IntPtr source, void* target, UIntPtr count, long size) {
        Buffer.MemoryCopy((void*)source, target, (long)count * size, (long)count * size);
        return (int)count;
    }

#if UNITY_5_3_OR_NEWER
    [AOT.MonoPInvokeCallback(typeof(Native.TraceCallback))]
#endif
    static void TraceAll(IntPtr user, Ray* rays, Hit* hits, UIntPtr count) {
        var trace = (Trace)GCHandle.FromIntPtr(user).Target;
        for (int i = 0; i < (int)count; ++i) {
            Hit hit;
            if (trace(rays[i], out hit)) hits[i] = hit;
        }
    }
}

/// <summary>A handle. Each call that returns a bool returns false once the instance has gone.</summary>
public struct Instance {
    readonly World world;
    public readonly ulong Handle;

    internal Instance(World world, ulong handle) { this.world = world; Handle = handle; }

    public bool Finished => Native.mote_is_finished(world.Handle, Handle) != 0;
    public bool Move(Pose pose) => world.Check(Native.mote_move(world.Handle, Handle, ref pose));
    public bool Teleport(Pose pose) => world.Check(Native.mote_teleport(world.Handle, Handle, ref pose));
    public bool Stop() => world.Check(Native.mote_stop(world.Handle, Handle));
    public bool Resume() => world.Check(Native.mote_resume(world.Handle, Handle));
    public bool Kill() => world.Check(Native.mote_kill(world.Handle, Handle));
    public bool Reset() => world.Check(Native.mote_reset(world.Handle, Handle));
    public bool Seek(double time) => world.Check(Native.mote_seek(world.Handle, Handle, time));
    public bool SetTimeScale(float scale) => world.Check(Native.mote_set_time_scale(world.Handle, Handle, scale));
    public bool SetImportance(float importance) => world.Check(Native.mote_set_importance(world.Handle, Handle, importance));
    public bool SetGrade(float hue, float saturation = 1, float brightness = 1) =>
        world.Check(Native.mote_set_grade(world.Handle, Handle, hue, saturation, brightness));
    public bool Set(string parameter, params float[] values) =>
        world.Check(Native.mote_set_parameter(world.Handle, Handle, Native.Bytes(parameter), values, (UIntPtr)values.Length));
    public bool Emit(string emitter, uint count, Pose pose) =>
        world.Check(Native.mote_emit(world.Handle, Handle, Native.Bytes(emitter), count, ref pose));
    public bool Emit(string emitter, Given given, params Particle[] particles) =>
        world.Check(Native.mote_emit_particles(world.Handle, Handle, Native.Bytes(emitter), particles, (UIntPtr)particles.Length, given));
    public bool GetStatus(out Status status) => world.Check(Native.mote_get_status(world.Handle, Handle, out status));
    public bool GetHash(out ulong hash) => world.Check(Native.mote_get_hash(world.Handle, Handle, out hash));
    public bool GetBounds(out Vec3 low, out Vec3 high) => world.Check(Native.mote_get_bounds(world.Handle, Handle, out low, out high));
}

static unsafe class Native {
    const string Library = "libmote";

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void TraceCallback(IntPtr user, Ray* rays, Hit* hits, UIntPtr count);

    public struct WorldDef { public IntPtr User; public int ThreadCount; public IntPtr ParallelFor, Trace, Allocate, Release, ReadFile; }

    public static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

    public static string Text(IntPtr text) {
        int length = 0;
        while (((byte*)text)[length] != 0) ++length;
        return Encoding.UTF8.GetString((byte*)text, length);
    }

    [DllImport(Library)] public static extern IntPtr mote_create_world(ref WorldDef def);
    [DllImport(Library)] public static extern void mote_destroy_world(IntPtr world);
    [DllImport(Library)] public static extern IntPtr mote_last_message(IntPtr world);
    [DllImport(Library)] public static extern Result mote_step(IntPtr world, double seconds);
    [DllImport(Library)] public static extern Result mote_set_viewer(IntPtr world, float[] camera);
    [DllImport(Library)] public static extern ulong mote_load_effect(IntPtr world, byte[] path);
    [DllImport(Library)] public static extern ulong mote_load_effect_from_memory(IntPtr world, byte[] text, UIntPtr size, byte[] folder);
    [DllImport(Library)] public static extern Result mote_reload_effect(IntPtr world, ulong effect, byte[] text, UIntPtr size);
    [DllImport(Library)] public static extern Result mote_unload_effect(IntPtr world, ulong effect);
    [DllImport(Library)] public static extern ulong mote_spawn(IntPtr world, ulong effect, ref SpawnDef def);
    [DllImport(Library)] public static extern Result mote_move(IntPtr world, ulong instance, ref Pose pose);
    [DllImport(Library)] public static extern Result mote_teleport(IntPtr world, ulong instance, ref Pose pose);
    [DllImport(Library)] public static extern Result mote_stop(IntPtr world, ulong instance);
    [DllImport(Library)] public static extern Result mote_resume(IntPtr world, ulong instance);
    [DllImport(Library)] public static extern Result mote_kill(IntPtr world, ulong instance);
    [DllImport(Library)] public static extern Result mote_reset(IntPtr world, ulong instance);
    [DllImport(Library)] public static extern Result mote_seek(IntPtr world, ulong instance, double time);
    [DllImport(Library)] public static extern int mote_is_finished(IntPtr world, ulong instance);
    [DllImport(Library)] public static extern Result mote_set_parameter(IntPtr world, ulong instance, byte[] name, float[] values, UIntPtr count);
    [DllImport(Library)] public static extern Result mote_set_time_scale(IntPtr world, ulong instance, float scale);
    [DllImport(Library)] public static extern Result mote_set_gravity(IntPtr world, ulong instance, ref Vec3 gravity);
    [DllImport(Library)] public static extern Result mote_set_particle_cap(IntPtr world, ulong particles);
    [DllImport(Library)] public static extern Result mote_set_importance(IntPtr world, ulong instance, float importance);
    [DllImport(Library)] public static extern ulong mote_get_variant(IntPtr world, ulong effect, byte[] name);
    [DllImport(Library)] public static extern Result mote_set_grade(IntPtr world, ulong instance, float hue, float saturation, float brightness);
    [DllImport(Library)] public static extern Result mote_set_quality(IntPtr world, float quality);
    [DllImport(Library)] public static extern Result mote_set_longest_step(IntPtr world, double seconds);
    [DllImport(Library)] public static extern Result mote_trim(IntPtr world);
    [DllImport(Library)] public static extern int mote_texture_exists(IntPtr world, ulong texture);
    [DllImport(Library)] public static extern Result mote_shift_origin(IntPtr world, ref Vec3 newOrigin);
    [DllImport(Library)] public static extern Result mote_set_wind(IntPtr world, ulong instance, ref Vec3 velocity);
    [DllImport(Library)] public static extern Result mote_emit(IntPtr world, ulong instance, byte[] emitter, uint count, ref Pose pose);
    [DllImport(Library)] public static extern Result mote_emit_particles(IntPtr world, ulong instance, byte[] emitter, Particle[] particles, UIntPtr count, Given given);
    [DllImport(Library)] public static extern Result mote_get_status(IntPtr world, ulong instance, out Status status);
    [DllImport(Library)] public static extern Result mote_get_hash(IntPtr world, ulong instance, out ulong hash);
    [DllImport(Library)] public static extern Result mote_get_bounds(IntPtr world, ulong instance, out Vec3 low, out Vec3 high);
    [DllImport(Library)] public static extern IntPtr mote_get_events(IntPtr world, out UIntPtr count);
    [DllImport(Library)] public static extern IntPtr mote_fill_batches(IntPtr world, float[] camera, out UIntPtr count);
    [DllImport(Library)] public static extern Result mote_get_texture(IntPtr world, UIntPtr batch, out Texture texture);
    [DllImport(Library)] public static extern IntPtr mote_get_vertices(IntPtr world, UIntPtr batch, out UIntPtr count);
}

}
